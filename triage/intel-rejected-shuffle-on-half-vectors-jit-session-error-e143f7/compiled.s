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
	pushq	%rbx
	andq	$-16, %rsp
	subq	$16, %rsp
	vmovss	8(%rdi), %xmm0
	movq	(%rdi), %rbx
	movq	16(%rdi), %rax
	vmovss	(%rax), %xmm1
	movabsq	$_Z7shuffleDv2_DhDv2_t, %rax
	callq	*%rax
	vmovss	%xmm0, (%rbx)
	leaq	-8(%rbp), %rsp
	popq	%rbx
	popq	%rbp
	retq
.Lfunc_end0:
	.size	k, .Lfunc_end0-k

	.ident	"Intel(R) oneAPI DPC++/C++ Compiler 2026.2.0 (2026.2.0.20261001)"
	.section	".note.GNU-stack","",@progbits
