	.att_syntax
	.file	"1"
	.section	.ltext,"axl",@progbits
	.prefalign	4, .Lfunc_end0, nop
	.type	helper,@function
helper:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	andq	$-8, %rsp
	movl	(%rdi), %eax
	vmovdqu	(%rdi), %xmm0
	movq	16(%rdi), %rcx
	vmovdqu	(%rcx), %xmm1
	vpxor	%xmm0, %xmm1, %xmm1
	vmovdqu	%xmm1, (%rcx)
	vmovdqu	%xmm0, (%rcx)
	cmpl	$0, %eax
	sete	%al
	andb	$1, %al
	movzbl	%al, %eax
	movq	%rbp, %rsp
	popq	%rbp
	retq
.Lfunc_end0:
	.size	helper, .Lfunc_end0-helper

	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
.LCPI1_0:
	.quad	6
	.quad	6
	.quad	6
	.quad	6
	.quad	7
	.quad	7
	.quad	7
	.quad	7
.LCPI1_1:
	.quad	4
	.quad	4
	.quad	4
	.quad	4
	.quad	5
	.quad	5
	.quad	5
	.quad	5
.LCPI1_2:
	.quad	2
	.quad	2
	.quad	2
	.quad	2
	.quad	3
	.quad	3
	.quad	3
	.quad	3
.LCPI1_3:
	.quad	0
	.quad	0
	.quad	0
	.quad	0
	.quad	1
	.quad	1
	.quad	1
	.quad	1
	.section	.lrodata.cst32,"aMl",@progbits,32
	.p2align	5, 0x0
.LCPI1_4:
	.quad	0
	.quad	4
	.quad	8
	.quad	12
	.section	.ltext,"axl",@progbits
	.prefalign	4, .Lfunc_end1, nop
	.type	_ZGVeM16v_helper,@function
_ZGVeM16v_helper:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	andq	$-64, %rsp
	subq	$704, %rsp
	vmovaps	%zmm1, %zmm5
	vptestmd	%zmm2, %zmm2, %k4
	kmovd	%k4, %eax
	cmpw	$0, %ax
	je	.LBB1_2
	vpmovm2b	%k4, %zmm2
	vpmovsxbd	%xmm2, %zmm2
	vpmovb2m	%zmm2, %k6
	movabsq	$.LCPI1_0, %rax
	vmovdqu64	(%rax), %zmm1
	vpermq	%zmm5, %zmm1, %zmm2
	movabsq	$.LCPI1_1, %rax
	vmovdqu64	(%rax), %zmm3
	vpermq	%zmm5, %zmm3, %zmm9
	movabsq	$.LCPI1_2, %rax
	vmovdqu64	(%rax), %zmm4
	vpermq	%zmm5, %zmm4, %zmm14
	movabsq	$.LCPI1_3, %rax
	vmovdqu64	(%rax), %zmm7
	vpermq	%zmm5, %zmm7, %zmm13
	vpermq	%zmm0, %zmm1, %zmm12
	vpermq	%zmm0, %zmm3, %zmm11
	vpermq	%zmm0, %zmm4, %zmm10
	vpermq	%zmm0, %zmm7, %zmm8
	movabsq	$.LCPI1_4, %rax
	vbroadcasti64x4	(%rax), %zmm6
	vpaddq	%zmm6, %zmm8, %zmm15
	vmovups	%zmm15, 256(%rsp)
	vpaddq	%zmm6, %zmm10, %zmm10
	vmovups	%zmm10, 320(%rsp)
	vpaddq	%zmm6, %zmm11, %zmm16
	vmovups	%zmm16, 384(%rsp)
	vpaddq	%zmm6, %zmm12, %zmm17
	vmovups	%zmm17, 448(%rsp)
	vpaddq	%zmm6, %zmm13, %zmm13
	vmovups	%zmm13, 512(%rsp)
	vpaddq	%zmm6, %zmm14, %zmm14
	vpaddq	%zmm6, %zmm9, %zmm12
	vpaddq	%zmm6, %zmm2, %zmm11
	kshiftrq	$56, %k6, %k3
	kmovq	%k3, %k1
	kmovq	%k3, %k2
	vpxor	%xmm9, %xmm9, %xmm9
	vpgatherqd	(,%zmm11), %ymm9 {%k1}
	kshiftrq	$48, %k6, %k7
	vpxor	%xmm8, %xmm8, %xmm8
	kmovq	%k7, %k1
	kmovq	%k7, 64(%rsp)
	vpgatherqd	(,%zmm12), %ymm8 {%k1}
	kshiftrq	$40, %k6, %k5
	vpxor	%xmm2, %xmm2, %xmm2
	kmovq	%k5, %k1
	kmovq	%k5, 56(%rsp)
	vpgatherqd	(,%zmm14), %ymm2 {%k1}
	kshiftrq	$32, %k6, %k1
	kmovq	%k1, 104(%rsp)
	vpxord	%xmm20, %xmm20, %xmm20
	vpgatherqd	(,%zmm13), %ymm20 {%k1}
	kshiftrq	$24, %k6, %k1
	kmovq	%k1, 96(%rsp)
	vpxord	%xmm21, %xmm21, %xmm21
	vpgatherqd	(,%zmm17), %ymm21 {%k1}
	kshiftrq	$16, %k6, %k1
	kmovq	%k1, 88(%rsp)
	vpxord	%xmm22, %xmm22, %xmm22
	vpgatherqd	(,%zmm16), %ymm22 {%k1}
	kshiftrq	$8, %k6, %k3
	vpxord	%xmm23, %xmm23, %xmm23
	kmovq	%k3, %k1
	vpgatherqd	(,%zmm10), %ymm23 {%k1}
	kmovq	%k6, %k1
	vpxord	%xmm24, %xmm24, %xmm24
	vpgatherqd	(,%zmm15), %ymm24 {%k1}
	vpxord	%xmm25, %xmm25, %xmm25
	kmovq	%k4, 120(%rsp)
	kmovq	%k4, %k1
	vpgatherqq	16(,%zmm0), %zmm25 {%k1}
	kshiftrw	$8, %k4, %k1
	kmovw	%k1, 54(%rsp)
	vpxord	%xmm26, %xmm26, %xmm26
	vpgatherqq	16(,%zmm5), %zmm26 {%k1}
	vmovups	%zmm1, 192(%rsp)
	vpermq	%zmm26, %zmm1, %zmm27
	vmovups	%zmm3, 128(%rsp)
	vpermq	%zmm26, %zmm3, %zmm28
	vmovaps	%zmm4, %zmm10
	vpermq	%zmm26, %zmm10, %zmm29
	vpermq	%zmm26, %zmm7, %zmm26
	vpermq	%zmm25, %zmm1, %zmm30
	vpermq	%zmm25, %zmm3, %zmm31
	vpermq	%zmm25, %zmm10, %zmm1
	vpermq	%zmm25, %zmm7, %zmm25
	vpaddq	%zmm6, %zmm25, %zmm25
	vpaddq	%zmm6, %zmm1, %zmm1
	vpaddq	%zmm6, %zmm31, %zmm31
	vpaddq	%zmm6, %zmm30, %zmm30
	vpaddq	%zmm6, %zmm26, %zmm26
	vpaddq	%zmm6, %zmm29, %zmm29
	vpaddq	%zmm6, %zmm28, %zmm28
	vpaddq	%zmm6, %zmm27, %zmm27
	kmovq	%k2, %k4
	kmovq	%k4, %k1
	vpxor	%xmm15, %xmm15, %xmm15
	vpgatherqd	(,%zmm27), %ymm15 {%k1}
	vpxord	%xmm16, %xmm16, %xmm16
	vpgatherqd	(,%zmm28), %ymm16 {%k7}
	vpxord	%xmm17, %xmm17, %xmm17
	vpgatherqd	(,%zmm29), %ymm17 {%k5}
	vpxord	%xmm18, %xmm18, %xmm18
	kmovq	104(%rsp), %k5
	kmovq	%k5, %k1
	vpgatherqd	(,%zmm26), %ymm18 {%k1}
	vpxord	%xmm19, %xmm19, %xmm19
	kmovq	96(%rsp), %k7
	kmovq	%k7, %k1
	vpgatherqd	(,%zmm30), %ymm19 {%k1}
	vpxor	%xmm3, %xmm3, %xmm3
	kmovq	88(%rsp), %k2
	kmovq	%k2, %k1
	vpgatherqd	(,%zmm31), %ymm3 {%k1}
	vpxor	%xmm4, %xmm4, %xmm4
	kmovq	%k3, 72(%rsp)
	kmovq	%k3, %k1
	vpgatherqd	(,%zmm1), %ymm4 {%k1}
	kmovq	%k6, 80(%rsp)
	kmovq	%k6, %k1
	vpxor	%xmm13, %xmm13, %xmm13
	vpgatherqd	(,%zmm25), %ymm13 {%k1}
	vpxord	%ymm24, %ymm13, %ymm13
	vpscatterqd	%ymm13, (,%zmm25) {%k6}
	vpxord	%ymm23, %ymm4, %ymm4
	kmovq	%k3, %k1
	vpscatterqd	%ymm4, (,%zmm1) {%k1}
	vpxord	%ymm22, %ymm3, %ymm1
	kmovq	%k2, %k1
	kmovq	%k2, %k3
	vpscatterqd	%ymm1, (,%zmm31) {%k1}
	vpxord	%ymm21, %ymm19, %ymm1
	kmovq	%k7, %k1
	vpscatterqd	%ymm1, (,%zmm30) {%k1}
	vpxord	%ymm20, %ymm18, %ymm1
	kmovq	%k5, %k1
	vpscatterqd	%ymm1, (,%zmm26) {%k1}
	vpxord	%ymm2, %ymm17, %ymm1
	kmovq	56(%rsp), %k2
	kmovq	%k2, %k1
	vpscatterqd	%ymm1, (,%zmm29) {%k1}
	vpxord	%ymm8, %ymm16, %ymm1
	kmovq	64(%rsp), %k6
	kmovq	%k6, %k1
	vpscatterqd	%ymm1, (,%zmm28) {%k1}
	vpxor	%ymm9, %ymm15, %ymm1
	kmovq	%k4, 112(%rsp)
	kmovq	%k4, %k1
	vpscatterqd	%ymm1, (,%zmm27) {%k1}
	vpxor	%xmm1, %xmm1, %xmm1
	vpgatherqd	(,%zmm11), %ymm1 {%k4}
	vpxor	%xmm2, %xmm2, %xmm2
	vpgatherqd	(,%zmm12), %ymm2 {%k6}
	vpxor	%xmm3, %xmm3, %xmm3
	kmovq	%k2, %k1
	vpgatherqd	(,%zmm14), %ymm3 {%k1}
	vpxor	%xmm4, %xmm4, %xmm4
	kmovq	%k5, %k1
	kmovq	%k5, %k6
	vmovups	512(%rsp), %zmm8
	vpgatherqd	(,%zmm8), %ymm4 {%k1}
	vpxor	%xmm8, %xmm8, %xmm8
	kmovq	%k7, %k1
	vmovups	448(%rsp), %zmm9
	vpgatherqd	(,%zmm9), %ymm8 {%k1}
	vpxor	%xmm9, %xmm9, %xmm9
	kmovq	%k3, %k1
	vmovups	384(%rsp), %zmm11
	vpgatherqd	(,%zmm11), %ymm9 {%k1}
	vpxor	%xmm11, %xmm11, %xmm11
	kmovq	72(%rsp), %k1
	vmovups	320(%rsp), %zmm12
	vpgatherqd	(,%zmm12), %ymm11 {%k1}
	kmovq	80(%rsp), %k2
	kmovq	%k2, %k1
	vpxor	%xmm12, %xmm12, %xmm12
	vmovups	256(%rsp), %zmm13
	vpgatherqd	(,%zmm13), %ymm12 {%k1}
	vpxor	%xmm13, %xmm13, %xmm13
	kmovw	54(%rsp), %k4
	kmovq	%k4, %k1
	vpgatherqq	16(,%zmm5), %zmm13 {%k1}
	vpxor	%xmm14, %xmm14, %xmm14
	kmovq	120(%rsp), %k5
	kmovq	%k5, %k1
	vpgatherqq	16(,%zmm0), %zmm14 {%k1}
	vpermq	%zmm14, %zmm7, %zmm15
	vpermq	%zmm14, %zmm10, %zmm16
	vmovups	128(%rsp), %zmm19
	vpermq	%zmm14, %zmm19, %zmm17
	vmovups	192(%rsp), %zmm20
	vpermq	%zmm14, %zmm20, %zmm14
	vpermq	%zmm13, %zmm7, %zmm7
	vpermq	%zmm13, %zmm10, %zmm18
	vpermq	%zmm13, %zmm19, %zmm19
	vpermq	%zmm13, %zmm20, %zmm13
	vpaddq	%zmm6, %zmm13, %zmm13
	vpaddq	%zmm6, %zmm19, %zmm19
	vpaddq	%zmm6, %zmm18, %zmm18
	vpaddq	%zmm6, %zmm7, %zmm7
	vpaddq	%zmm6, %zmm14, %zmm14
	vpaddq	%zmm6, %zmm17, %zmm17
	vpaddq	%zmm6, %zmm16, %zmm16
	vpaddq	%zmm6, %zmm15, %zmm6
	vpscatterqd	%ymm12, (,%zmm6) {%k2}
	kmovq	72(%rsp), %k1
	vpscatterqd	%ymm11, (,%zmm16) {%k1}
	vpscatterqd	%ymm9, (,%zmm17) {%k3}
	vpscatterqd	%ymm8, (,%zmm14) {%k7}
	vpscatterqd	%ymm4, (,%zmm7) {%k6}
	kmovq	56(%rsp), %k1
	vpscatterqd	%ymm3, (,%zmm18) {%k1}
	kmovq	64(%rsp), %k1
	vpscatterqd	%ymm2, (,%zmm19) {%k1}
	kmovq	112(%rsp), %k1
	vpscatterqd	%ymm1, (,%zmm13) {%k1}
	vpxor	%xmm1, %xmm1, %xmm1
	kmovq	%k5, %k1
	vpgatherqq	16(,%zmm0), %zmm1 {%k1}
	kmovq	%k4, %k1
	vpxor	%xmm2, %xmm2, %xmm2
	vpgatherqq	16(,%zmm5), %zmm2 {%k1}
	vpxor	%xmm0, %xmm0, %xmm0
	vpgatherqd	(,%zmm2), %ymm0 {%k4}
	kmovq	%k5, %k1
	vpxor	%xmm2, %xmm2, %xmm2
	vpgatherqd	(,%zmm1), %ymm2 {%k1}
	vinserti64x4	$1, %ymm0, %zmm2, %zmm0
	vptestnmd	%zmm0, %zmm0, %k0
	vpmovm2d	%k0, %zmm0
	vpsrld	$31, %zmm0, %zmm0
	vmovdqu32	%zmm0, 576(%rsp) {%k5}
.LBB1_2:
	vmovdqu64	576(%rsp), %zmm0
	movq	%rbp, %rsp
	popq	%rbp
	retq
.Lfunc_end1:
	.size	_ZGVeM16v_helper, .Lfunc_end1-_ZGVeM16v_helper

	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
.LCPI2_0:
	.quad	6
	.quad	6
	.quad	6
	.quad	6
	.quad	7
	.quad	7
	.quad	7
	.quad	7
.LCPI2_1:
	.quad	4
	.quad	4
	.quad	4
	.quad	4
	.quad	5
	.quad	5
	.quad	5
	.quad	5
.LCPI2_2:
	.quad	2
	.quad	2
	.quad	2
	.quad	2
	.quad	3
	.quad	3
	.quad	3
	.quad	3
.LCPI2_3:
	.quad	0
	.quad	0
	.quad	0
	.quad	0
	.quad	1
	.quad	1
	.quad	1
	.quad	1
	.section	.lrodata.cst32,"aMl",@progbits,32
	.p2align	5, 0x0
.LCPI2_4:
	.quad	0
	.quad	4
	.quad	8
	.quad	12
	.section	.ltext,"axl",@progbits
	.prefalign	4, .Lfunc_end2, nop
	.type	_ZGVeN16v_helper,@function
_ZGVeN16v_helper:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	andq	$-64, %rsp
	subq	$576, %rsp
	movabsq	$.LCPI2_0, %rax
	vmovdqu64	(%rax), %zmm18
	vpermq	%zmm1, %zmm18, %zmm2
	movabsq	$.LCPI2_1, %rax
	vmovdqu64	(%rax), %zmm17
	vpermq	%zmm1, %zmm17, %zmm8
	movabsq	$.LCPI2_2, %rax
	vmovdqu64	(%rax), %zmm16
	vpermq	%zmm1, %zmm16, %zmm14
	movabsq	$.LCPI2_3, %rax
	vmovdqu64	(%rax), %zmm15
	vpermq	%zmm1, %zmm15, %zmm13
	vmovups	%zmm1, (%rsp)
	vpermq	%zmm0, %zmm18, %zmm12
	vpermq	%zmm0, %zmm17, %zmm11
	vpermq	%zmm0, %zmm16, %zmm10
	vpermq	%zmm0, %zmm15, %zmm9
	vmovups	%zmm0, 448(%rsp)
	movabsq	$.LCPI2_4, %rax
	vbroadcasti64x4	(%rax), %zmm6
	vpaddq	%zmm6, %zmm9, %zmm3
	vmovups	%zmm3, 384(%rsp)
	vpaddq	%zmm6, %zmm10, %zmm4
	vmovups	%zmm4, 320(%rsp)
	vpaddq	%zmm6, %zmm11, %zmm5
	vmovups	%zmm5, 256(%rsp)
	vpaddq	%zmm6, %zmm12, %zmm7
	vmovups	%zmm7, 192(%rsp)
	vpaddq	%zmm6, %zmm13, %zmm9
	vmovups	%zmm9, 128(%rsp)
	vpaddq	%zmm6, %zmm14, %zmm12
	vmovups	%zmm12, 64(%rsp)
	vpaddq	%zmm6, %zmm8, %zmm14
	vpaddq	%zmm6, %zmm2, %zmm13
	kxnorb	%k0, %k0, %k1
	vpxor	%xmm11, %xmm11, %xmm11
	kxnorb	%k0, %k0, %k2
	vpgatherqd	(,%zmm13), %ymm11 {%k2}
	vpxor	%xmm10, %xmm10, %xmm10
	kxnorb	%k0, %k0, %k2
	vpgatherqd	(,%zmm14), %ymm10 {%k2}
	vpxord	%xmm19, %xmm19, %xmm19
	kxnorb	%k0, %k0, %k2
	vpgatherqd	(,%zmm12), %ymm19 {%k2}
	vpxord	%xmm20, %xmm20, %xmm20
	kxnorb	%k0, %k0, %k2
	vpgatherqd	(,%zmm9), %ymm20 {%k2}
	vpxord	%xmm21, %xmm21, %xmm21
	kxnorb	%k0, %k0, %k2
	vpgatherqd	(,%zmm7), %ymm21 {%k2}
	vpxord	%xmm22, %xmm22, %xmm22
	kxnorb	%k0, %k0, %k2
	vpgatherqd	(,%zmm5), %ymm22 {%k2}
	vpxord	%xmm23, %xmm23, %xmm23
	kxnorb	%k0, %k0, %k2
	vpgatherqd	(,%zmm4), %ymm23 {%k2}
	vpxord	%xmm24, %xmm24, %xmm24
	kxnorb	%k0, %k0, %k2
	vpgatherqd	(,%zmm3), %ymm24 {%k2}
	vpxor	%xmm12, %xmm12, %xmm12
	vpxord	%xmm25, %xmm25, %xmm25
	kxnorb	%k0, %k0, %k2
	vpgatherqq	16(,%zmm0), %zmm25 {%k2}
	vpxord	%xmm26, %xmm26, %xmm26
	kxnorb	%k0, %k0, %k2
	vpgatherqq	16(,%zmm1), %zmm26 {%k2}
	vpermq	%zmm26, %zmm18, %zmm27
	vpermq	%zmm26, %zmm17, %zmm28
	vpermq	%zmm26, %zmm16, %zmm29
	vpermq	%zmm26, %zmm15, %zmm26
	vpermq	%zmm25, %zmm18, %zmm30
	vpermq	%zmm25, %zmm17, %zmm31
	vpermq	%zmm25, %zmm16, %zmm0
	vpermq	%zmm25, %zmm15, %zmm25
	vpaddq	%zmm6, %zmm25, %zmm25
	vpaddq	%zmm6, %zmm0, %zmm9
	vpaddq	%zmm6, %zmm31, %zmm31
	vpaddq	%zmm6, %zmm30, %zmm30
	vpaddq	%zmm6, %zmm26, %zmm26
	vpaddq	%zmm6, %zmm29, %zmm29
	vpaddq	%zmm6, %zmm28, %zmm28
	vpaddq	%zmm6, %zmm27, %zmm27
	vpxor	%xmm8, %xmm8, %xmm8
	kxnorb	%k0, %k0, %k2
	vpgatherqd	(,%zmm27), %ymm8 {%k2}
	vpxor	%xmm7, %xmm7, %xmm7
	kxnorb	%k0, %k0, %k2
	vpgatherqd	(,%zmm28), %ymm7 {%k2}
	vpxor	%xmm5, %xmm5, %xmm5
	kxnorb	%k0, %k0, %k2
	vpgatherqd	(,%zmm29), %ymm5 {%k2}
	vpxor	%xmm4, %xmm4, %xmm4
	kxnorb	%k0, %k0, %k2
	vpgatherqd	(,%zmm26), %ymm4 {%k2}
	vpxor	%xmm3, %xmm3, %xmm3
	kxnorb	%k0, %k0, %k2
	vpgatherqd	(,%zmm30), %ymm3 {%k2}
	vpxor	%xmm2, %xmm2, %xmm2
	kxnorb	%k0, %k0, %k2
	vpgatherqd	(,%zmm31), %ymm2 {%k2}
	vpxor	%xmm1, %xmm1, %xmm1
	kxnorb	%k0, %k0, %k2
	vpgatherqd	(,%zmm9), %ymm1 {%k2}
	vpxor	%xmm0, %xmm0, %xmm0
	kxnorb	%k0, %k0, %k2
	vpgatherqd	(,%zmm25), %ymm0 {%k2}
	vpxord	%ymm24, %ymm0, %ymm0
	kxnorb	%k0, %k0, %k2
	vpscatterqd	%ymm0, (,%zmm25) {%k2}
	vpxord	%ymm23, %ymm1, %ymm0
	kxnorb	%k0, %k0, %k2
	vpscatterqd	%ymm0, (,%zmm9) {%k2}
	vpxord	%ymm22, %ymm2, %ymm0
	kxnorb	%k0, %k0, %k2
	vpscatterqd	%ymm0, (,%zmm31) {%k2}
	vpxord	%ymm21, %ymm3, %ymm0
	kxnorb	%k0, %k0, %k2
	vpscatterqd	%ymm0, (,%zmm30) {%k2}
	vpxord	%ymm20, %ymm4, %ymm0
	kxnorb	%k0, %k0, %k2
	vpscatterqd	%ymm0, (,%zmm26) {%k2}
	vpxord	%ymm19, %ymm5, %ymm0
	kxnorb	%k0, %k0, %k2
	vpscatterqd	%ymm0, (,%zmm29) {%k2}
	vpxor	%ymm7, %ymm10, %ymm0
	kxnorb	%k0, %k0, %k2
	vpscatterqd	%ymm0, (,%zmm28) {%k2}
	vpxor	%ymm11, %ymm8, %ymm0
	kxnorb	%k0, %k0, %k2
	vpscatterqd	%ymm0, (,%zmm27) {%k2}
	vpxor	%xmm0, %xmm0, %xmm0
	kxnorb	%k0, %k0, %k2
	vpgatherqd	(,%zmm13), %ymm0 {%k2}
	vpxor	%xmm1, %xmm1, %xmm1
	kxnorb	%k0, %k0, %k2
	vpgatherqd	(,%zmm14), %ymm1 {%k2}
	vpxor	%xmm2, %xmm2, %xmm2
	kxnorb	%k0, %k0, %k2
	vmovups	64(%rsp), %zmm3
	vpgatherqd	(,%zmm3), %ymm2 {%k2}
	vpxor	%xmm3, %xmm3, %xmm3
	kxnorb	%k0, %k0, %k2
	vmovups	128(%rsp), %zmm4
	vpgatherqd	(,%zmm4), %ymm3 {%k2}
	vpxor	%xmm4, %xmm4, %xmm4
	kxnorb	%k0, %k0, %k2
	vmovups	192(%rsp), %zmm5
	vpgatherqd	(,%zmm5), %ymm4 {%k2}
	vpxor	%xmm5, %xmm5, %xmm5
	kxnorb	%k0, %k0, %k2
	vmovups	256(%rsp), %zmm7
	vpgatherqd	(,%zmm7), %ymm5 {%k2}
	vpxor	%xmm7, %xmm7, %xmm7
	kxnorb	%k0, %k0, %k2
	vmovups	320(%rsp), %zmm8
	vpgatherqd	(,%zmm8), %ymm7 {%k2}
	vpxor	%xmm8, %xmm8, %xmm8
	kxnorb	%k0, %k0, %k2
	vmovups	384(%rsp), %zmm9
	vpgatherqd	(,%zmm9), %ymm8 {%k2}
	vpxor	%xmm9, %xmm9, %xmm9
	kxnorb	%k0, %k0, %k2
	vmovups	(%rsp), %zmm19
	vpgatherqq	16(,%zmm19), %zmm9 {%k2}
	vpxor	%xmm10, %xmm10, %xmm10
	kxnorb	%k0, %k0, %k2
	vmovups	448(%rsp), %zmm20
	vpgatherqq	16(,%zmm20), %zmm10 {%k2}
	vpermq	%zmm10, %zmm15, %zmm11
	vpermq	%zmm10, %zmm16, %zmm13
	vpermq	%zmm10, %zmm17, %zmm14
	vpermq	%zmm10, %zmm18, %zmm10
	vpermq	%zmm9, %zmm15, %zmm15
	vpermq	%zmm9, %zmm16, %zmm16
	vpermq	%zmm9, %zmm17, %zmm17
	vpermq	%zmm9, %zmm18, %zmm9
	vpaddq	%zmm6, %zmm9, %zmm9
	vpaddq	%zmm6, %zmm17, %zmm17
	vpaddq	%zmm6, %zmm16, %zmm16
	vpaddq	%zmm6, %zmm15, %zmm15
	vpaddq	%zmm6, %zmm10, %zmm10
	vpaddq	%zmm6, %zmm14, %zmm14
	vpaddq	%zmm6, %zmm13, %zmm13
	vpaddq	%zmm6, %zmm11, %zmm6
	kxnorb	%k0, %k0, %k2
	vpscatterqd	%ymm8, (,%zmm6) {%k2}
	kxnorb	%k0, %k0, %k2
	vpscatterqd	%ymm7, (,%zmm13) {%k2}
	kxnorb	%k0, %k0, %k2
	vpscatterqd	%ymm5, (,%zmm14) {%k2}
	kxnorb	%k0, %k0, %k2
	vpscatterqd	%ymm4, (,%zmm10) {%k2}
	kxnorb	%k0, %k0, %k2
	vpscatterqd	%ymm3, (,%zmm15) {%k2}
	kxnorb	%k0, %k0, %k2
	vpscatterqd	%ymm2, (,%zmm16) {%k2}
	kxnorb	%k0, %k0, %k2
	vpscatterqd	%ymm1, (,%zmm17) {%k2}
	kxnorb	%k0, %k0, %k2
	vpscatterqd	%ymm0, (,%zmm9) {%k2}
	vpxor	%xmm0, %xmm0, %xmm0
	kxnorb	%k0, %k0, %k2
	vpgatherqq	16(,%zmm20), %zmm0 {%k2}
	kxnorb	%k0, %k0, %k2
	vpgatherqq	16(,%zmm19), %zmm12 {%k2}
	vpxor	%xmm1, %xmm1, %xmm1
	kxnorb	%k0, %k0, %k2
	vpgatherqd	(,%zmm12), %ymm1 {%k2}
	vpxor	%xmm2, %xmm2, %xmm2
	vpgatherqd	(,%zmm0), %ymm2 {%k1}
	vinserti64x4	$1, %ymm1, %zmm2, %zmm0
	vptestnmd	%zmm0, %zmm0, %k0
	vpmovm2d	%k0, %zmm0
	vpsrld	$31, %zmm0, %zmm0
	movq	%rbp, %rsp
	popq	%rbp
	retq
.Lfunc_end2:
	.size	_ZGVeN16v_helper, .Lfunc_end2-_ZGVeN16v_helper

	.section	.lrodata.cst4,"aMl",@progbits,4
	.p2align	2, 0x0
.LCPI3_0:
	.long	1
	.section	.ltext,"axl",@progbits
	.globl	k
	.prefalign	4, .Lfunc_end3, nop
	.type	k,@function
k:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	pushq	%r15
	pushq	%r14
	pushq	%r12
	pushq	%rbx
	andq	$-16, %rsp
	subq	$64, %rsp
	movq	%rdx, %rax
	movq	%rsi, %rcx
	movq	(%rdi), %rbx
	movq	16(%rdi), %r10
	movq	%rdi, %rdx
	addq	$8, %rdx
	movq	176(%rdi), %r8
	movq	184(%rdi), %r9
	movq	192(%rdi), %rsi
	movq	24(%rdi), %r11
	movq	32(%rdi), %rdi
	movq	(%rcx), %r14
	movq	8(%rcx), %r15
	movq	16(%rcx), %r12
	imulq	%r14, %r8
	addq	%r10, %r8
	imulq	%r15, %r9
	addq	%r11, %r9
	imulq	%r12, %rsi
	addq	%rdi, %rsi
	leaq	32(%rsp), %rdi
	movabsq	$.LCPI3_0, %r10
	vpbroadcastd	(%r10), %xmm0
	vmovdqu	%xmm0, 32(%rsp)
	movq	%rdi, 48(%rsp)
	movq	$0, 56(%rsp)
	movq	%rax, 24(%rsp)
	movq	%rsi, (%rsp)
	movq	%rax, 8(%rsp)
	movq	$0, 16(%rsp)
	movabsq	$helper, %rax
	leaq	32(%rsp), %rdi
	xorl	%esi, %esi
	callq	*%rax
	movl	%eax, (%rbx)
	leaq	-32(%rbp), %rsp
	popq	%rbx
	popq	%r12
	popq	%r14
	popq	%r15
	popq	%rbp
	retq
.Lfunc_end3:
	.size	k, .Lfunc_end3-k

	.ident	"Intel(R) oneAPI DPC++/C++ Compiler 2026.2.0 (2026.2.0.20261001)"
	.section	".note.GNU-stack","",@progbits
