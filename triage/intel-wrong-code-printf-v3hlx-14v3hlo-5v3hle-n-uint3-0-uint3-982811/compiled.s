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
	subq	$128, %rsp
	movq	168(%rdi), %rax
	movq	%rax, 40(%rsp)
	movq	176(%rdi), %rax
	movq	8(%rsi), %rcx
	imulq	%rax, %rcx
	addq	16(%rdi), %rcx
	movq	184(%rdi), %rdx
	movq	16(%rsi), %r8
	imulq	%rdx, %r8
	addq	24(%rdi), %r8
	movq	%rcx, 16(%rsp)
	addq	%rcx, %rax
	movq	%rax, 32(%rsp)
	addq	%r8, %rdx
	movq	%rdx, 8(%rsp)
	movabsq	$17179869248, %rax
	movabsq	$4575657222473777152, %rbx
	movabsq	$.str, %r12
	movabsq	$__opencl_printf, %r14
	leaq	56(%rsp), %r15
	.p2align	4
.LBB0_1:
	movq	%r8, 24(%rsp)
	movq	16(%rsp), %rdi
	.p2align	4
.LBB0_2:
	movq	%rdi, 48(%rsp)
	movq	40(%rsp), %r13
	.p2align	4
.LBB0_3:
	movq	%rax, 56(%rsp)
	movl	$0, 72(%rsp)
	movq	$0, 64(%rsp)
	movl	$4, 80(%rsp)
	movl	$0, 92(%rsp)
	movq	$0, 84(%rsp)
	movl	$4, 100(%rsp)
	movq	%rbx, 104(%rsp)
	movl	$1065353216, 112(%rsp)
	movq	%r12, %rdi
	movq	%r15, %rsi
	callq	*%r14
	movabsq	$17179869248, %rax
	decq	%r13
	jne	.LBB0_3
	movq	48(%rsp), %rdi
	incq	%rdi
	cmpq	32(%rsp), %rdi
	jne	.LBB0_2
	movq	24(%rsp), %r8
	incq	%r8
	cmpq	8(%rsp), %r8
	jne	.LBB0_1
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

	.type	.str,@object
	.section	.lrodata.str1.1,"aMSl",@progbits,1
.str:
	.asciz	"%v3hlx|%14v3hlo|%5v3hlE|\n"
	.size	.str, 26

	.ident	"Intel(R) oneAPI DPC++/C++ Compiler 2026.2.0 (2026.2.0.20261001)"
	.section	".note.GNU-stack","",@progbits
