	.att_syntax
	.file	"1"
	.section	.lrodata.cst4,"aMl",@progbits,4
	.p2align	2, 0x0
.LCPI0_0:
	.long	0x7f800000
.LCPI0_1:
	.long	0x3f7fe000
	.section	.ltext,"axl",@progbits
	.globl	k
	.prefalign	4, .Lfunc_end0, nop
	.type	k,@function
k:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	andq	$-8, %rsp
	movabsq	$.LCPI0_0, %rcx
	movl	$15359, %edx
	movq	(%rdi), %rax
	vmovss	(%rcx), %xmm0
	vmovss	(%rcx), %xmm1
	movabsq	$.LCPI0_1, %rcx
	vroundps	$1, %xmm0, %xmm0
	vcvtps2ph	$4, %xmm0, %xmm0
	vcvtph2ps	%xmm0, %xmm0
	vsubss	%xmm0, %xmm1, %xmm0
	vcvtps2ph	$4, %xmm0, %xmm0
	vcvtph2ps	%xmm0, %xmm1
	vucomiss	(%rcx), %xmm1
	vpextrw	$0, %xmm0, %ecx
	movzwl	%cx, %ecx
	cmoval	%edx, %ecx
	vucomiss	%xmm1, %xmm1
	cmovpl	%edx, %ecx
	movl	%ecx, (%rax)
	movq	%rbp, %rsp
	popq	%rbp
	retq
.Lfunc_end0:
	.size	k, .Lfunc_end0-k

	.ident	"Intel(R) oneAPI DPC++/C++ Compiler 2026.2.0 (2026.2.0.20261001)"
	.section	".note.GNU-stack","",@progbits
