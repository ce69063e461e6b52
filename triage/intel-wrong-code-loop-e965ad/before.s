	.att_syntax
	.file	"1"
	.section	.ltext,"axl",@progbits
	.globl	k
	.prefalign	4, .Lfunc_end0, nop
	.type	k,@function
k:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	andq	$-8, %rsp
	movl	(%rdi), %esi
	movq	8(%rdi), %rcx
	movq	16(%rdi), %rdx
	movq	24(%rdi), %rax
	xorl	%edi, %edi
	cmpl	$0, %esi
	je	.LBB0_5
	movl	%esi, %esi
	xorl	%edi, %edi
.LBB0_3:
	movq	%rdi, %r8
	movl	$1, (%rdx,%r8,4)
	addq	$1, %rdi
	cmpq	%rsi, %rdi
	jne	.LBB0_3
	movl	(%rcx,%r8,4), %edi
.LBB0_5:
	movl	%edi, (%rax)
	movq	%rbp, %rsp
	popq	%rbp
	retq
.Lfunc_end0:
	.size	k, .Lfunc_end0-k

	.ident	"Intel(R) oneAPI DPC++/C++ Compiler 2026.2.0 (2026.2.0.20261001)"
	.section	".note.GNU-stack","",@progbits
