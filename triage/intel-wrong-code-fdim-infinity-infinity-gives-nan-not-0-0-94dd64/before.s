	.att_syntax
	.file	"1"
	.section	.lrodata.cst4,"aMl",@progbits,4
	.p2align	2, 0x0
.LCPI0_0:
	.long	0x7fc00000
	.section	.ltext,"axl",@progbits
	.prefalign	4, .Lfunc_end0, nop
	.type	_Z4fdimff,@function
_Z4fdimff:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	andq	$-8, %rsp
	vxorps	%xmm2, %xmm2, %xmm2
	vmovss	%xmm0, %xmm2, %xmm0
	vmovss	%xmm1, %xmm2, %xmm1
	vsubps	%xmm1, %xmm0, %xmm2
	vcmpunordps	%xmm0, %xmm1, %xmm1
	vpxor	%xmm0, %xmm0, %xmm0
	vpcmpnltd	%xmm0, %xmm2, %k1
	vmovaps	%xmm2, %xmm0 {%k1} {z}
	vpmovd2m	%xmm1, %k1
	movabsq	$.LCPI0_0, %rax
	vbroadcastss	(%rax), %xmm1
	vmovaps	%xmm1, %xmm0 {%k1}
	movq	%rbp, %rsp
	popq	%rbp
	retq
.Lfunc_end0:
	.size	_Z4fdimff, .Lfunc_end0-_Z4fdimff

	.section	.lrodata.cst4,"aMl",@progbits,4
	.p2align	2, 0x0
.LCPI1_0:
	.long	0x7f800000
	.section	.ltext,"axl",@progbits
	.globl	k
	.prefalign	4, .Lfunc_end1, nop
	.type	k,@function
k:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	pushq	%rbx
	andq	$-16, %rsp
	subq	$16, %rsp
	movq	(%rdi), %rbx
	movabsq	$.LCPI1_0, %rax
	vmovss	(%rax), %xmm0
	movabsq	$_Z4fdimff, %rax
	movabsq	$.LCPI1_0, %rcx
	vmovss	(%rcx), %xmm0
	vmovaps	%xmm0, %xmm1
	callq	*%rax
	vmovss	%xmm0, (%rbx)
	leaq	-8(%rbp), %rsp
	popq	%rbx
	popq	%rbp
	retq
.Lfunc_end1:
	.size	k, .Lfunc_end1-k

	.ident	"Intel(R) oneAPI DPC++/C++ Compiler 2026.2.0 (2026.2.0.20261001)"
	.section	".note.GNU-stack","",@progbits
