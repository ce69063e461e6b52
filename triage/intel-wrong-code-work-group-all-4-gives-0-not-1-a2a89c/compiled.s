	.att_syntax
	.file	"1"
	.section	.ltext,"axl",@progbits
	.globl	k
	.prefalign	4, .Lfunc_end0, nop
	.type	k,@function
k:
	endbr64
	movq	(%rdi), %r8
	movq	(%rsi), %rax
	movq	8(%rsi), %rcx
	incq	%rax
	xorl	%edx, %edx
	cmpq	%rax, 224(%rdi)
	sete	%dl
	leaq	(%rdx,%rdx,2), %rax
	movq	176(%rdi,%rax,8), %rax
	incq	%rcx
	xorl	%edx, %edx
	cmpq	%rcx, 232(%rdi)
	sete	%dl
	leaq	(%rdx,%rdx,2), %rcx
	movq	184(%rdi,%rcx,8), %rcx
	movq	16(%rsi), %rdx
	incq	%rdx
	xorl	%esi, %esi
	cmpq	%rdx, 240(%rdi)
	sete	%sil
	leaq	(%rsi,%rsi,2), %rdx
	movq	192(%rdi,%rdx,8), %rdx
	xorl	%esi, %esi
	xorl	%edi, %edi
	xorl	%r9d, %r9d
	.p2align	4
.LBB0_1:
	incq	%r9
	cmpq	%rax, %r9
	jb	.LBB0_1
	incq	%rdi
	movl	$0, %r9d
	cmpq	%rcx, %rdi
	jb	.LBB0_1
	incq	%rsi
	movl	$0, %edi
	movl	$0, %r9d
	cmpq	%rdx, %rsi
	jb	.LBB0_1
	pushq	%rbp
	movq	%rsp, %rbp
	andq	$-8, %rsp
	movl	$0, (%r8)
	xorl	%esi, %esi
	xorl	%edi, %edi
	xorl	%r8d, %r8d
	movq	%rbp, %rsp
	popq	%rbp
	.p2align	4
.LBB0_5:
	incq	%r8
	cmpq	%rax, %r8
	jb	.LBB0_5
	incq	%rdi
	movl	$0, %r8d
	cmpq	%rcx, %rdi
	jb	.LBB0_5
	incq	%rsi
	movl	$0, %edi
	movl	$0, %r8d
	cmpq	%rdx, %rsi
	jb	.LBB0_5
	retq
.Lfunc_end0:
	.size	k, .Lfunc_end0-k

	.globl	_ZGVeN16u_k
	.prefalign	4, .Lfunc_end1, nop
	.type	_ZGVeN16u_k,@function
_ZGVeN16u_k:
	endbr64
	movq	(%rdi), %r8
	movq	(%rsi), %rax
	movq	8(%rsi), %rcx
	incq	%rax
	xorl	%edx, %edx
	cmpq	%rax, 224(%rdi)
	sete	%dl
	leaq	(%rdx,%rdx,2), %rax
	movq	176(%rdi,%rax,8), %rax
	incq	%rcx
	xorl	%edx, %edx
	cmpq	%rcx, 232(%rdi)
	sete	%dl
	leaq	(%rdx,%rdx,2), %rcx
	movq	184(%rdi,%rcx,8), %rcx
	movq	16(%rsi), %rdx
	incq	%rdx
	xorl	%esi, %esi
	cmpq	%rdx, 240(%rdi)
	sete	%sil
	leaq	(%rsi,%rsi,2), %rdx
	movq	192(%rdi,%rdx,8), %rdx
	xorl	%esi, %esi
	xorl	%edi, %edi
	xorl	%r9d, %r9d
	.p2align	4
.LBB1_1:
	addq	$16, %r9
	cmpq	%rax, %r9
	jb	.LBB1_1
	incq	%rdi
	movl	$0, %r9d
	cmpq	%rcx, %rdi
	jb	.LBB1_1
	incq	%rsi
	movl	$0, %edi
	movl	$0, %r9d
	cmpq	%rdx, %rsi
	jb	.LBB1_1
	pushq	%rbp
	movq	%rsp, %rbp
	andq	$-8, %rsp
	movl	$0, (%r8)
	xorl	%esi, %esi
	xorl	%edi, %edi
	xorl	%r8d, %r8d
	movq	%rbp, %rsp
	popq	%rbp
	.p2align	4
.LBB1_5:
	addq	$16, %r8
	cmpq	%rax, %r8
	jb	.LBB1_5
	incq	%rdi
	movl	$0, %r8d
	cmpq	%rcx, %rdi
	jb	.LBB1_5
	incq	%rsi
	movl	$0, %edi
	movl	$0, %r8d
	cmpq	%rdx, %rsi
	jb	.LBB1_5
	retq
.Lfunc_end1:
	.size	_ZGVeN16u_k, .Lfunc_end1-_ZGVeN16u_k

	.ident	"Intel(R) oneAPI DPC++/C++ Compiler 2026.2.0 (2026.2.0.20261001)"
	.section	".note.GNU-stack","",@progbits
