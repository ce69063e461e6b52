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
	subq	$64, %rsp
	movq	(%rdi), %r15
	movq	184(%rdi), %rax
	movq	192(%rdi), %rcx
	movq	8(%rsi), %rdx
	imulq	%rax, %rdx
	addq	24(%rdi), %rdx
	movq	16(%rsi), %rsi
	imulq	%rcx, %rsi
	addq	32(%rdi), %rsi
	movq	176(%rdi), %rdi
	movq	%rdi, 32(%rsp)
	movq	%rdx, 8(%rsp)
	addq	%rdx, %rax
	movq	%rax, 40(%rsp)
	addq	%rsi, %rcx
	movq	%rcx, 16(%rsp)
	movabsq	$.str, %rbx
	movabsq	$__opencl_printf, %r12
	leaq	4(%rsp), %r14
	.p2align	4
.LBB0_1:
	movq	%rsi, 24(%rsp)
	movq	8(%rsp), %rax
	.p2align	4
.LBB0_2:
	movq	%rax, 48(%rsp)
	movq	32(%rsp), %r13
	.p2align	4
.LBB0_3:
	movl	$4, 4(%rsp)
	movq	%rbx, %rdi
	movq	%r14, %rsi
	callq	*%r12
	movl	%eax, (%r15)
	decq	%r13
	jne	.LBB0_3
	movq	48(%rsp), %rax
	incq	%rax
	cmpq	40(%rsp), %rax
	jne	.LBB0_2
	movq	24(%rsp), %rsi
	incq	%rsi
	cmpq	16(%rsp), %rsi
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
	.asciz	"\n"
	.size	.str, 2

	.ident	"Intel(R) oneAPI DPC++/C++ Compiler 2026.2.0 (2026.2.0.20261001)"
	.section	".note.GNU-stack","",@progbits
