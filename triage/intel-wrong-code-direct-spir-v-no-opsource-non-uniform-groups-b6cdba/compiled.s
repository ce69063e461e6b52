	.att_syntax
	.file	""
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
.LCPI0_0:
	.quad	8
	.quad	9
	.quad	10
	.quad	11
	.quad	12
	.quad	13
	.quad	14
	.quad	15
.LCPI0_1:
	.quad	0
	.quad	1
	.quad	2
	.quad	3
	.quad	4
	.quad	5
	.quad	6
	.quad	7
	.section	.lrodata.cst8,"aMl",@progbits,8
	.p2align	3, 0x0
.LCPI0_2:
	.long	4294967295
	.long	0
.LCPI0_3:
	.quad	16
	.section	.ltext,"axl",@progbits
	.globl	k
	.prefalign	4, .Lfunc_end0, nop
	.type	k,@function
k:
	endbr64
	movq	(%rdi), %rax
	movq	176(%rdi), %rcx
	movq	(%rsi), %rdx
	imulq	%rcx, %rdx
	addq	16(%rdi), %rdx
	movq	%rcx, %rsi
	andq	$-16, %rsi
	cmpq	$16, %rcx
	jb	.LBB0_3
	vpbroadcastq	%rdx, %zmm1
	movabsq	$.LCPI0_0, %rdi
	vpaddq	(%rdi), %zmm1, %zmm0
	movabsq	$.LCPI0_1, %rdi
	vpaddq	(%rdi), %zmm1, %zmm1
	movabsq	$.LCPI0_2, %rdi
	vpbroadcastq	(%rdi), %zmm2
	vpxor	%xmm3, %xmm3, %xmm3
	movabsq	$.LCPI0_3, %rdi
	vpbroadcastq	(%rdi), %zmm4
	movq	%rsi, %rdi
	.p2align	4
.LBB0_2:
	vpandd	%zmm2, %zmm1, %zmm5
	kxnorb	%k0, %k0, %k1
	vpscatterqd	%ymm3, (%rax,%zmm5,4) {%k1}
	vpandd	%zmm2, %zmm0, %zmm5
	kxnorb	%k0, %k0, %k1
	vpscatterqd	%ymm3, (%rax,%zmm5,4) {%k1}
	vpaddq	%zmm4, %zmm0, %zmm0
	vpaddq	%zmm4, %zmm1, %zmm1
	addq	$-16, %rdi
	jne	.LBB0_2
.LBB0_3:
	testb	$15, %cl
	je	.LBB0_6
	addq	%rsi, %rdx
	subq	%rsi, %rcx
	.p2align	4
.LBB0_5:
	movl	%edx, %esi
	movl	$0, (%rax,%rsi,4)
	incq	%rdx
	decq	%rcx
	jne	.LBB0_5
.LBB0_6:
	vzeroupper
	retq
.Lfunc_end0:
	.size	k, .Lfunc_end0-k

	.section	".note.GNU-stack","",@progbits
