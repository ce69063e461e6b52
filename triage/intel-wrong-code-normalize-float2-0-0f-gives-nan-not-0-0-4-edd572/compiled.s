	.att_syntax
	.file	"1"
	.section	.lrodata.cst8,"aMl",@progbits,8
	.p2align	3, 0x0
.LCPI0_0:
	.quad	0x7ff0000000000000
.LCPI0_1:
	.quad	0x0360000000000000
.LCPI0_2:
	.quad	0x1430000000000000
.LCPI0_3:
	.quad	0x6570000000000000
	.section	.ltext,"axl",@progbits
	.globl	k
	.prefalign	4, .Lfunc_end0, nop
	.type	k,@function
k:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	andq	$-8, %rsp
	movq	(%rdi), %rax
	vxorpd	%xmm0, %xmm0, %xmm0
	vdppd	$49, %xmm0, %xmm0, %xmm0
	movabsq	$.LCPI0_0, %rcx
	vucomisd	(%rcx), %xmm0
	jb	.LBB0_2
	vmovsd	(%rcx), %xmm0
	vsqrtsd	%xmm0, %xmm0, %xmm0
	movabsq	$.LCPI0_3, %rcx
	vmulsd	(%rcx), %xmm0, %xmm0
	jmp	.LBB0_5
.LBB0_2:
	movabsq	$.LCPI0_1, %rcx
	vmovsd	(%rcx), %xmm1
	vucomisd	%xmm0, %xmm1
	jbe	.LBB0_4
	vsqrtsd	%xmm0, %xmm0, %xmm0
	movabsq	$.LCPI0_2, %rcx
	vmulsd	(%rcx), %xmm0, %xmm0
	jmp	.LBB0_5
.LBB0_4:
	vsqrtsd	%xmm0, %xmm0, %xmm0
.LBB0_5:
	vxorpd	%xmm1, %xmm1, %xmm1
	vdivsd	%xmm0, %xmm1, %xmm0
	vmovddup	%xmm0, %xmm0
	vcvtpd2ps	%xmm0, %xmm0
	vmovlps	%xmm0, (%rax)
	movq	%rbp, %rsp
	popq	%rbp
	retq
.Lfunc_end0:
	.size	k, .Lfunc_end0-k

	.type	expMinus600,@object
	.section	.lrodata,"al",@progbits
	.globl	expMinus600
	.p2align	3, 0x0
expMinus600:
	.quad	0x1a70000000000000
	.size	expMinus600, 8

	.type	exp600,@object
	.globl	exp600
	.p2align	3, 0x0
exp600:
	.quad	0x6570000000000000
	.size	exp600, 8

	.type	exp700,@object
	.globl	exp700
	.p2align	3, 0x0
exp700:
	.quad	0x6bb0000000000000
	.size	exp700, 8

	.type	expMinus700,@object
	.globl	expMinus700
	.p2align	3, 0x0
expMinus700:
	.quad	0x1430000000000000
	.size	expMinus700, 8

	.ident	"Intel(R) oneAPI DPC++/C++ Compiler 2026.2.0 (2026.2.0.20261001)"
	.section	".note.GNU-stack","",@progbits
