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
	pushq	%r15
	pushq	%r14
	pushq	%r13
	pushq	%r12
	pushq	%rbx
	andq	$-16, %rsp
	subq	$16, %rsp
	movq	%rsp, %rbx
	movq	24(%rsi), %rax
	xorl	%r12d, %r12d
	movq	(%rdi), %rcx
	movq	%rcx, (%rbx)
	movl	$0, %ecx
	testq	%rax, %rax
	jne	.LBB0_2
	movq	8(%rdi), %rcx
.LBB0_2:
	addq	$15, %rcx
	andq	$-16, %rcx
	movq	%rsp, %r14
	subq	%rcx, %r14
	testq	%rax, %rax
	movq	%r14, %rsp
	cmovneq	%rax, %r14
	movq	184(%rdi), %r15
	movq	(%rsi), %r13
	imulq	%r15, %r13
	addq	24(%rdi), %r13
	leaq	(%r14,%r13,4), %rdi
	cmpq	$1, %r15
	movq	%r15, %rdx
	adcq	$0, %rdx
	shlq	$2, %rdx
	movabsq	$memset, %rax
	xorl	%esi, %esi
	callq	*%rax
	.p2align	4
.LBB0_3:
	incq	%r12
	cmpq	%r15, %r12
	jb	.LBB0_3
	movq	(%rbx), %rax
	leaq	(%rax,%r13,4), %rax
	xorl	%ecx, %ecx
	.p2align	4
.LBB0_5:
	leal	(%r13,%rcx), %edx
	andl	$3, %edx
	xorl	$2, %edx
	movl	(%r14,%rdx,4), %edx
	movl	%edx, (%rax,%rcx,4)
	incq	%rcx
	cmpq	%r15, %rcx
	jb	.LBB0_5
	leaq	-40(%rbp), %rsp
	popq	%rbx
	popq	%r12
	popq	%r13
	popq	%r14
	popq	%r15
	popq	%rbp
	retq
.Lfunc_end0:
	.size	k, .Lfunc_end0-k

	.section	.lrodata.cst16,"aMl",@progbits,16
	.p2align	4, 0x0
.LCPI1_0:
	.quad	2
	.quad	3
.LCPI1_1:
	.byte	0
	.byte	0
	.byte	0
	.byte	0
	.byte	0
	.byte	0
	.byte	0
	.byte	0
	.byte	1
	.byte	0
	.byte	0
	.byte	0
	.byte	0
	.byte	0
	.byte	0
	.byte	0
.LCPI1_2:
	.long	3
	.long	3
	.long	3
	.long	3
.LCPI1_3:
	.long	2
	.long	2
	.long	2
	.long	2
.LCPI1_4:
	.quad	4
	.quad	4
	.section	.ltext,"axl",@progbits
	.globl	_ZGVbN4uu_k
	.prefalign	4, .Lfunc_end1, nop
	.type	_ZGVbN4uu_k,@function
_ZGVbN4uu_k:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	pushq	%r15
	pushq	%r14
	pushq	%r13
	pushq	%r12
	pushq	%rbx
	andq	$-16, %rsp
	subq	$16, %rsp
	movq	%rsp, %rbx
	movq	24(%rsi), %rax
	xorl	%r13d, %r13d
	movq	(%rdi), %r14
	movl	$0, %ecx
	testq	%rax, %rax
	jne	.LBB1_2
	movq	8(%rdi), %rcx
.LBB1_2:
	addq	$15, %rcx
	andq	$-16, %rcx
	movq	%rsp, %r15
	subq	%rcx, %r15
	testq	%rax, %rax
	movq	%r15, %rsp
	cmovneq	%rax, %r15
	movq	184(%rdi), %r12
	movq	(%rsi), %rcx
	imulq	%r12, %rcx
	addq	24(%rdi), %rcx
	cmpq	$5, %r12
	movl	$4, %eax
	cmovaeq	%r12, %rax
	movq	%rcx, (%rbx)
	leaq	(%r15,%rcx,4), %rdi
	leaq	-4(,%rax,4), %rdx
	andq	$-16, %rdx
	addq	$16, %rdx
	movabsq	$memset, %rax
	xorl	%esi, %esi
	callq	*%rax
	.p2align	4
.LBB1_3:
	addq	$4, %r13
	cmpq	%r12, %r13
	jb	.LBB1_3
	movq	(%rbx), %xmm0
	pshufd	$68, %xmm0, %xmm0
	movabsq	$.LCPI1_0, %rax
	movdqu	(%rax), %xmm1
	paddq	%xmm0, %xmm1
	movabsq	$.LCPI1_1, %rax
	paddq	(%rax), %xmm0
	movl	$4, %eax
	movabsq	$.LCPI1_2, %rcx
	movups	(%rcx), %xmm2
	movabsq	$.LCPI1_3, %rcx
	movups	(%rcx), %xmm3
	movabsq	$.LCPI1_4, %rcx
	movdqu	(%rcx), %xmm4
	.p2align	4
.LBB1_5:
	movdqa	%xmm0, %xmm5
	shufps	$136, %xmm1, %xmm5
	andps	%xmm2, %xmm5
	xorps	%xmm3, %xmm5
	movq	%xmm5, %rcx
	pextrq	$1, %xmm5, %rdx
	movd	(%r15,%rcx,4), %xmm5
	shrq	$30, %rcx
	movl	%ecx, %ecx
	pinsrd	$1, (%r15,%rcx), %xmm5
	pinsrd	$2, (%r15,%rdx,4), %xmm5
	movq	%xmm0, %rcx
	shrq	$30, %rdx
	movl	%edx, %edx
	pinsrd	$3, (%r15,%rdx), %xmm5
	movdqu	%xmm5, (%r14,%rcx,4)
	cmpq	%r12, %rax
	jae	.LBB1_7
	paddq	%xmm4, %xmm1
	paddq	%xmm4, %xmm0
	addq	$4, %rax
	jmp	.LBB1_5
.LBB1_7:
	leaq	-40(%rbp), %rsp
	popq	%rbx
	popq	%r12
	popq	%r13
	popq	%r14
	popq	%r15
	popq	%rbp
	retq
.Lfunc_end1:
	.size	_ZGVbN4uu_k, .Lfunc_end1-_ZGVbN4uu_k

	.ident	"Intel(R) oneAPI DPC++/C++ Compiler 2026.2.0 (2026.2.0.20261001)"
	.section	".note.GNU-stack","",@progbits
