	.att_syntax
	.file	"1"
	.section	.rodata,"a",@progbits
	.p2align	1, 0x0
.LCPI0_0:
	.short	0x8000
	.section	.ltext,"axl",@progbits
	.globl	k
	.prefalign	4, .Lfunc_end0, nop
	.type	k,@function
k:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	pushq	%r13
	pushq	%r12
	andq	$-16, %rsp
	movq	(%rdi), %rsi
	movabsq	$__ocl_svml_z1_expm1s1, %rax
	movabsq	$.LCPI0_0, %rcx
	vmovsh	(%rcx), %xmm0
	callq	*%rax
	vmovsh	%xmm0, (%rsi)
	leaq	-16(%rbp), %rsp
	popq	%r12
	popq	%r13
	popq	%rbp
	retq
.Lfunc_end0:
	.size	k, .Lfunc_end0-k

	.ident	"Intel(R) oneAPI DPC++/C++ Compiler 2026.2.0 (2026.2.0.20261001)"
	.section	".note.GNU-stack","",@progbits
