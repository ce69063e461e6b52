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
	movabsq	$.LCPI0_0, %rax
	vmovss	(%rax), %xmm0
	vroundps	$1, %xmm0, %xmm0
	vcvtps2ph	$4, %xmm0, %xmm0
	vcvtph2ps	%xmm0, %xmm0
	vmovss	(%rax), %xmm1
	vsubss	%xmm0, %xmm1, %xmm0
	vcvtps2ph	$4, %xmm0, %xmm0
	vcvtph2ps	%xmm0, %xmm1
	movabsq	$.LCPI0_1, %rax
	vucomiss	(%rax), %xmm1
	movq	(%rdi), %rax
	vpextrw	$0, %xmm0, %ecx
	movzwl	%cx, %ecx
	movl	$15359, %edx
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
