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
	pushq	%r14
	pushq	%rbx
	andq	$-16, %rsp
	subq	$272, %rsp
	movq	(%rdi), %rbx
	movl	8(%rdi), %r14d
	movq	16(%rdi), %rsi
	leaq	8(%rsp), %rdi
	movabsq	$memcpy, %rax
	movl	$264, %edx
	callq	*%rax
	vxorps	%xmm0, %xmm0, %xmm0
	cmpl	$0, %r14d
	je	.LBB0_5
	movl	%r14d, %eax
	xorl	%ecx, %ecx
	vxorps	%xmm0, %xmm0, %xmm0
.LBB0_3:
	vaddss	8(%rsp,%rcx,4), %xmm0, %xmm0
	addq	$1, %rcx
	cmpq	%rax, %rcx
	jne	.LBB0_3
	jmp	.LBB0_5
.LBB0_5:
	vmovss	%xmm0, (%rbx)
	leaq	-16(%rbp), %rsp
	popq	%rbx
	popq	%r14
	popq	%rbp
	retq
.Lfunc_end0:
	.size	k, .Lfunc_end0-k

	.ident	"Intel(R) oneAPI DPC++/C++ Compiler 2026.2.0 (2026.2.0.20261001)"
	.section	".note.GNU-stack","",@progbits
