	.att_syntax
	.file	"1"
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
	.section	.lrodata.cst4,"aMl",@progbits,4
	.p2align	2, 0x0
.LCPI0_2:
	.long	1
	.section	.lrodata.cst8,"aMl",@progbits,8
	.p2align	3, 0x0
.LCPI0_3:
	.quad	16
	.section	.ltext,"axl",@progbits
	.globl	k
	.prefalign	4, .Lfunc_end0, nop
	.type	k,@function
k:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	andq	$-8, %rsp
	movl	(%rdi), %esi
	movq	8(%rdi), %rcx
	movq	16(%rdi), %rdx
	movq	24(%rdi), %rax
	xorl	%edi, %edi
	cmpl	$0, %esi
	je	.LBB0_28
	movl	%esi, %esi
	jmp	.LBB0_4
.LBB0_4:
	movabsq	$4294967280, %rdi
	movq	%rsi, %r8
	andq	%rdi, %r8
	xorl	%edi, %edi
	cmpq	%r8, %rdi
	je	.LBB0_12
	xorl	%edi, %edi
	cmpq	$5, %rsi
	jb	.LBB0_21
	jmp	.LBB0_7
.LBB0_7:
	movabsq	$.LCPI0_0, %rdi
	vmovdqu64	(%rdi), %zmm0
	movabsq	$.LCPI0_1, %rdi
	vmovdqu64	(%rdi), %zmm1
	movl	%esi, %r8d
	andl	$-16, %r8d
	xorl	%edi, %edi
	jmp	.LBB0_8
.LBB0_8:
	movabsq	$.LCPI0_2, %r9
	vpbroadcastd	(%r9), %zmm2
	vmovdqu64	%zmm2, (%rdx,%rdi,4)
	movabsq	$.LCPI0_3, %r9
	vpbroadcastq	(%r9), %zmm2
	vpaddq	%zmm2, %zmm0, %zmm0
	vpaddq	%zmm2, %zmm1, %zmm1
	addq	$16, %rdi
	movq	%rdi, %r9
	subq	%r8, %r9
	jb	.LBB0_8
	jmp	.LBB0_9
.LBB0_9:
	movq	%r8, %r9
	subq	$1, %r9
	shlq	$0, %r9
	addq	$0, %r9
	jmp	.LBB0_11
.LBB0_11:
	movq	%r8, %rdi
	shlq	$0, %rdi
	addq	$0, %rdi
	cmpq	%r8, %rsi
	je	.LBB0_24
.LBB0_12:
	vpbroadcastq	%rdi, %zmm0
	movq	%rsi, %r8
	subq	%rdi, %r8
	cmpq	$5, %r8
	jae	.LBB0_14
	jmp	.LBB0_21
.LBB0_14:
	jmp	.LBB0_15
.LBB0_15:
	movq	%rsi, %r8
	subq	%rdi, %r8
	vpbroadcastq	%r8, %zmm1
	movabsq	$.LCPI0_0, %rdi
	vmovdqu64	(%rdi), %zmm2
	movabsq	$.LCPI0_1, %rdi
	vmovdqu64	(%rdi), %zmm3
	xorl	%edi, %edi
	jmp	.LBB0_16
.LBB0_16:
	vpaddq	%xmm0, %xmm3, %xmm4
	vmovq	%xmm4, %r8
	vpcmpltuq	%zmm1, %zmm3, %k0
	vpcmpltuq	%zmm1, %zmm2, %k1
	kunpckbw	%k0, %k1, %k1
	shlq	$2, %r8
	movq	%rdx, %r9
	addq	%r8, %r9
	movabsq	$.LCPI0_2, %r8
	vpbroadcastd	(%r8), %zmm4
	vmovdqu32	%zmm4, (%r9) {%k1}
	movabsq	$.LCPI0_3, %r8
	vpbroadcastq	(%r8), %zmm4
	vpaddq	%zmm4, %zmm3, %zmm3
	vpaddq	%zmm4, %zmm2, %zmm2
	addq	$16, %rdi
	vpcmpltuq	%zmm1, %zmm2, %k0
	vpcmpltuq	%zmm1, %zmm3, %k1
	kortestb	%k0, %k1
	jne	.LBB0_16
	jmp	.LBB0_19
.LBB0_19:
	shlq	$0, %rsi
	movq	%rsi, %r9
	addq	$0, %r9
	jmp	.LBB0_24
.LBB0_21:
	jmp	.LBB0_25
.LBB0_23:
	jmp	.LBB0_24
.LBB0_24:
	jmp	.LBB0_26
.LBB0_25:
	movq	%rdi, %r9
	movl	$1, (%rdx,%r9,4)
	addq	$1, %rdi
	cmpq	%rsi, %rdi
	je	.LBB0_23
	jmp	.LBB0_25
.LBB0_26:
	movl	(%rcx,%r9,4), %edi
.LBB0_28:
	movl	%edi, (%rax)
	movq	%rbp, %rsp
	popq	%rbp
	vzeroupper
	retq
.Lfunc_end0:
	.size	k, .Lfunc_end0-k

	.ident	"Intel(R) oneAPI DPC++/C++ Compiler 2026.2.0 (2026.2.0.20261001)"
	.section	".note.GNU-stack","",@progbits
