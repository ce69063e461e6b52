	.att_syntax
	.file	"1"
	.section	.lrodata.cst8,"aMl",@progbits,8
	.p2align	3, 0x0
.LCPI0_0:
	.quad	0x800000000000001d
.LCPI0_1:
	.quad	0x0000000000000001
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
	movq	(%rdi), %rbx
	movabsq	$__ocl_svml_e9_fma1, %rax
	movabsq	$.LCPI0_0, %rcx
	vmovsd	(%rcx), %xmm0
	movabsq	$.LCPI0_1, %rcx
	vmovsd	(%rcx), %xmm1
	vxorps	%xmm2, %xmm2, %xmm2
	callq	*%rax
	vmovsd	%xmm0, (%rbx)
	leaq	-8(%rbp), %rsp
	popq	%rbx
	popq	%rbp
	retq
.Lfunc_end0:
	.size	k, .Lfunc_end0-k

	.ident	"Intel(R) oneAPI DPC++/C++ Compiler 2026.2.0 (2026.2.0.20261001)"
	.section	".note.GNU-stack","",@progbits
