	.att_syntax
	.file	"1"
	.section	.lrodata.cst32,"aMl",@progbits,32
	.p2align	5, 0x0
.LCPI0_0:
	.long	0
	.long	1
	.long	2
	.long	3
	.long	4
	.long	5
	.long	6
	.long	7
.LCPI0_1:
	.quad	4
	.quad	5
	.quad	6
	.quad	7
.LCPI0_2:
	.quad	0
	.quad	1
	.quad	2
	.quad	3
	.section	.lrodata.cst4,"aMl",@progbits,4
	.p2align	2, 0x0
.LCPI0_3:
	.long	8
	.section	.lrodata.cst8,"aMl",@progbits,8
	.p2align	3, 0x0
.LCPI0_4:
	.quad	8
	.section	.ltext,"axl",@progbits
	.globl	k
	.prefalign	4, .Lfunc_end0, nop
	.type	k,@function
k:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	pushq	%r15
	pushq	%r14
	pushq	%r13
	pushq	%r12
	pushq	%rbx
	andq	$-8, %rsp
	movq	(%rdi), %rax
	movq	8(%rdi), %rcx
	movq	184(%rdi), %r8
	movq	192(%rdi), %rdx
	movq	200(%rdi), %r9
	movq	24(%rdi), %r10
	movq	32(%rdi), %r11
	movq	40(%rdi), %rbx
	movq	(%rsi), %r14
	movq	8(%rsi), %r15
	movq	16(%rsi), %rsi
	imulq	%r14, %r8
	addq	%r10, %r8
	imulq	%r15, %rdx
	addq	%r11, %rdx
	imulq	%rsi, %r9
	addq	%rbx, %r9
	movq	184(%rdi), %r9
	movq	%r8, %rsi
	addq	%r9, %rsi
	movq	%r9, %rdx
	sarq	$3, %rdx
	movq	%rdx, %r10
	shlq	$3, %r10
	movq	%r10, %rdi
	addq	%r8, %rdi
	subq	%r10, %r9
	cmpq	$0, %rdx
	je	.LBB0_20
	vmovd	%r8d, %xmm0
	vpbroadcastd	%xmm0, %ymm0
	vmovq	%r8, %xmm1
	vpbroadcastq	%xmm1, %ymm2
	movabsq	$.LCPI0_0, %rdx
	vmovups	(%rdx), %ymm1
	vpaddd	%ymm1, %ymm0, %ymm0
	movabsq	$.LCPI0_1, %rdx
	vmovups	(%rdx), %ymm1
	vpaddq	%ymm1, %ymm2, %ymm1
	movabsq	$.LCPI0_2, %rdx
	vmovups	(%rdx), %ymm3
	vpaddq	%ymm3, %ymm2, %ymm2
	vxorps	%xmm3, %xmm3, %xmm3
	vxorps	%xmm4, %xmm4, %xmm4
	jmp	.LBB0_2
.LBB0_2:
	movabsq	$lut, %rdx
	vpmovzxwd	%xmm3, %xmm5
	vpslld	$31, %xmm5, %xmm5
	vpmovsxdq	%xmm5, %ymm5
	vpmaskmovq	(%rdx,%r8,8), %ymm5, %ymm5
	vpunpckhwd	%xmm0, %xmm3, %xmm6
	vpslld	$31, %xmm6, %xmm6
	vpmovsxdq	%xmm6, %ymm6
	vpmaskmovq	32(%rdx,%r8,8), %ymm6, %ymm6
	vpand	%ymm5, %ymm4, %ymm7
	vpand	%ymm6, %ymm4, %ymm6
	vpand	%ymm1, %ymm4, %ymm5
	vpand	%ymm2, %ymm4, %ymm8
	vmovq	%xmm7, %rbx
	vmovq	%xmm8, %rdx
	movq	%rbx, %r14
	sarq	$63, %r14
	movq	%rdx, %r11
	sarq	$63, %r11
	movq	%rbx, %r10
	negq	%r10
	cmovnsq	%r10, %rbx
	movq	%rdx, %r10
	negq	%r10
	cmovnsq	%r10, %rdx
	mulxq	%rbx, %r10, %r10
	cmpq	%r11, %r14
	jne	.LBB0_3
	jmp	.LBB0_4
.LBB0_3:
	imulq	%rbx, %rdx
	xorq	%r14, %r11
	movq	%r11, %rbx
	xorq	%r10, %rbx
	xorl	%r10d, %r10d
	cmpq	$0, %rdx
	cmoveq	%r11, %r10
	subq	%r10, %rbx
	movq	%rbx, %r10
.LBB0_4:
	vpextrq	$1, %xmm7, %r14
	vpextrq	$1, %xmm8, %rdx
	movq	%r14, %r15
	sarq	$63, %r15
	movq	%rdx, %rbx
	sarq	$63, %rbx
	movq	%r14, %r11
	negq	%r11
	cmovnsq	%r11, %r14
	movq	%rdx, %r11
	negq	%r11
	cmovnsq	%r11, %rdx
	mulxq	%r14, %r11, %r11
	cmpq	%rbx, %r15
	jne	.LBB0_5
	jmp	.LBB0_6
.LBB0_5:
	imulq	%r14, %rdx
	xorq	%r15, %rbx
	movq	%rbx, %r14
	xorq	%r11, %r14
	xorl	%r11d, %r11d
	cmpq	$0, %rdx
	cmoveq	%rbx, %r11
	subq	%r11, %r14
	movq	%r14, %r11
.LBB0_6:
	vextracti128	$1, %ymm7, %xmm9
	vmovq	%xmm9, %r15
	vextracti128	$1, %ymm8, %xmm9
	vmovq	%xmm9, %rdx
	movq	%r15, %r12
	sarq	$63, %r12
	movq	%rdx, %r14
	sarq	$63, %r14
	movq	%r15, %rbx
	negq	%rbx
	cmovnsq	%rbx, %r15
	movq	%rdx, %rbx
	negq	%rbx
	cmovnsq	%rbx, %rdx
	mulxq	%r15, %rbx, %rbx
	cmpq	%r14, %r12
	jne	.LBB0_7
	jmp	.LBB0_8
.LBB0_7:
	imulq	%r15, %rdx
	xorq	%r12, %r14
	movq	%r14, %r15
	xorq	%rbx, %r15
	xorl	%ebx, %ebx
	cmpq	$0, %rdx
	cmoveq	%r14, %rbx
	subq	%rbx, %r15
	movq	%r15, %rbx
.LBB0_8:
	vextracti128	$1, %ymm7, %xmm7
	vpextrq	$1, %xmm7, %r15
	vextracti128	$1, %ymm8, %xmm7
	vpextrq	$1, %xmm7, %rdx
	movq	%r15, %r12
	sarq	$63, %r12
	movq	%rdx, %r14
	sarq	$63, %r14
	movq	%r15, %r13
	negq	%r13
	cmovnsq	%r13, %r15
	movq	%rdx, %r13
	negq	%r13
	cmovnsq	%r13, %rdx
	mulxq	%r15, %r13, %r13
	cmpq	%r14, %r12
	jne	.LBB0_9
	jmp	.LBB0_10
.LBB0_9:
	imulq	%r15, %rdx
	xorq	%r12, %r14
	movq	%r14, %r15
	xorq	%r13, %r15
	xorl	%r12d, %r12d
	cmpq	$0, %rdx
	cmoveq	%r14, %r12
	subq	%r12, %r15
	movq	%r15, %r13
.LBB0_10:
	vmovq	%r13, %xmm7
	vmovq	%rbx, %xmm8
	vpunpcklqdq	%xmm7, %xmm8, %xmm7
	vmovq	%r11, %xmm8
	vmovq	%r10, %xmm9
	vpunpcklqdq	%xmm8, %xmm9, %xmm8
	vinserti128	$1, %xmm7, %ymm8, %ymm7
	vmovq	%xmm6, %rbx
	vmovq	%xmm5, %rdx
	movq	%rbx, %r14
	sarq	$63, %r14
	movq	%rdx, %r11
	sarq	$63, %r11
	movq	%rbx, %r10
	negq	%r10
	cmovnsq	%r10, %rbx
	movq	%rdx, %r10
	negq	%r10
	cmovnsq	%r10, %rdx
	mulxq	%rbx, %r10, %r10
	cmpq	%r11, %r14
	jne	.LBB0_11
	jmp	.LBB0_12
.LBB0_11:
	imulq	%rbx, %rdx
	xorq	%r14, %r11
	movq	%r11, %rbx
	xorq	%r10, %rbx
	xorl	%r10d, %r10d
	cmpq	$0, %rdx
	cmoveq	%r11, %r10
	subq	%r10, %rbx
	movq	%rbx, %r10
.LBB0_12:
	vpextrq	$1, %xmm6, %r14
	vpextrq	$1, %xmm5, %rdx
	movq	%r14, %r15
	sarq	$63, %r15
	movq	%rdx, %rbx
	sarq	$63, %rbx
	movq	%r14, %r11
	negq	%r11
	cmovnsq	%r11, %r14
	movq	%rdx, %r11
	negq	%r11
	cmovnsq	%r11, %rdx
	mulxq	%r14, %r11, %r11
	cmpq	%rbx, %r15
	jne	.LBB0_13
	jmp	.LBB0_14
.LBB0_13:
	imulq	%r14, %rdx
	xorq	%r15, %rbx
	movq	%rbx, %r14
	xorq	%r11, %r14
	xorl	%r11d, %r11d
	cmpq	$0, %rdx
	cmoveq	%rbx, %r11
	subq	%r11, %r14
	movq	%r14, %r11
.LBB0_14:
	vextracti128	$1, %ymm6, %xmm8
	vmovq	%xmm8, %r15
	vextracti128	$1, %ymm5, %xmm8
	vmovq	%xmm8, %rdx
	movq	%r15, %r12
	sarq	$63, %r12
	movq	%rdx, %r14
	sarq	$63, %r14
	movq	%r15, %rbx
	negq	%rbx
	cmovnsq	%rbx, %r15
	movq	%rdx, %rbx
	negq	%rbx
	cmovnsq	%rbx, %rdx
	mulxq	%r15, %rbx, %rbx
	cmpq	%r14, %r12
	jne	.LBB0_15
	jmp	.LBB0_16
.LBB0_15:
	imulq	%r15, %rdx
	xorq	%r12, %r14
	movq	%r14, %r15
	xorq	%rbx, %r15
	xorl	%ebx, %ebx
	cmpq	$0, %rdx
	cmoveq	%r14, %rbx
	subq	%rbx, %r15
	movq	%r15, %rbx
.LBB0_16:
	vextracti128	$1, %ymm6, %xmm6
	vpextrq	$1, %xmm6, %r15
	vextracti128	$1, %ymm5, %xmm5
	vpextrq	$1, %xmm5, %rdx
	movq	%r15, %r12
	sarq	$63, %r12
	movq	%rdx, %r14
	sarq	$63, %r14
	movq	%r15, %r13
	negq	%r13
	cmovnsq	%r13, %r15
	movq	%rdx, %r13
	negq	%r13
	cmovnsq	%r13, %rdx
	mulxq	%r15, %r13, %r13
	cmpq	%r14, %r12
	jne	.LBB0_17
	jmp	.LBB0_18
.LBB0_17:
	imulq	%r15, %rdx
	xorq	%r12, %r14
	movq	%r14, %r15
	xorq	%r13, %r15
	xorl	%r12d, %r12d
	cmpq	$0, %rdx
	cmoveq	%r14, %r12
	subq	%r12, %r15
	movq	%r15, %r13
.LBB0_18:
	vmovq	%r13, %xmm5
	vmovq	%rbx, %xmm6
	vpunpcklqdq	%xmm5, %xmm6, %xmm5
	vmovq	%r11, %xmm6
	vmovq	%r10, %xmm8
	vpunpcklqdq	%xmm6, %xmm8, %xmm6
	vinserti128	$1, %xmm5, %ymm6, %ymm5
	vpunpckhwd	%xmm0, %xmm3, %xmm6
	vpslld	$31, %xmm6, %xmm6
	vpsrad	$31, %xmm6, %xmm6
	vpmovsxdq	%xmm6, %ymm6
	vpand	%ymm6, %ymm5, %ymm5
	vpmovzxwd	%xmm3, %xmm6
	vpslld	$31, %xmm6, %xmm6
	vpsrad	$31, %xmm6, %xmm6
	vpmovsxdq	%xmm6, %ymm6
	vpand	%ymm6, %ymm7, %ymm6
	vxorps	%xmm7, %xmm7, %xmm7
	vpblendd	$170, %ymm7, %ymm5, %ymm5
	vpblendd	$170, %ymm7, %ymm6, %ymm6
	vxorps	%xmm7, %xmm7, %xmm7
	vmovups	%ymm7, 32(%rax,%r8,8)
	vmovups	%ymm7, (%rax,%r8,8)
	vmovups	%ymm5, 32(%rcx,%r8,8)
	vmovups	%ymm6, (%rcx,%r8,8)
	addq	$8, %r8
	movq	%r8, %rdx
	subq	%rdi, %rdx
	movabsq	$.LCPI0_3, %rdx
	vpbroadcastd	(%rdx), %ymm5
	vpaddd	%ymm5, %ymm0, %ymm0
	movabsq	$.LCPI0_4, %rdx
	vpbroadcastq	(%rdx), %ymm5
	vpaddq	%ymm5, %ymm1, %ymm1
	vpaddq	%ymm5, %ymm2, %ymm2
	jne	.LBB0_2
	jmp	.LBB0_19
.LBB0_19:
	jmp	.LBB0_20
.LBB0_20:
	cmpq	$0, %r9
	je	.LBB0_28
	movb	$1, %r8b
.LBB0_22:
	xorl	%r9d, %r9d
	testb	$1, %r8b
	jne	.LBB0_26
	movabsq	$lut, %rdx
	movq	(%rdx,%rdi,8), %r10
	movq	%r10, %rbx
	sarq	$63, %rbx
	movq	%rdi, %r11
	sarq	$63, %r11
	movq	%r10, %rdx
	negq	%rdx
	cmovnsq	%rdx, %r10
	movq	%rdi, %r9
	negq	%r9
	movq	%rdi, %rdx
	cmovnsq	%r9, %rdx
	mulxq	%r10, %r9, %r9
	cmpq	%r11, %rbx
	jne	.LBB0_24
	jmp	.LBB0_25
.LBB0_24:
	imulq	%rdx, %r10
	xorq	%rbx, %r11
	movq	%r11, %rdx
	xorq	%r9, %rdx
	xorl	%r9d, %r9d
	cmpq	$0, %r10
	cmoveq	%r11, %r9
	subq	%r9, %rdx
	movq	%rdx, %r9
.LBB0_25:
	movabsq	$4294967295, %rdx
	andq	%rdx, %r9
.LBB0_26:
	movq	$0, (%rax,%rdi,8)
	movq	%r9, (%rcx,%rdi,8)
	addq	$1, %rdi
	cmpq	%rsi, %rdi
	jne	.LBB0_22
	jmp	.LBB0_28
.LBB0_28:
	leaq	-40(%rbp), %rsp
	popq	%rbx
	popq	%r12
	popq	%r13
	popq	%r14
	popq	%r15
	popq	%rbp
	vzeroupper
	retq
.Lfunc_end0:
	.size	k, .Lfunc_end0-k

	.type	lut,@object
	.section	.lrodata,"al",@progbits
	.globl	lut
	.p2align	3, 0x0
lut:
	.quad	0x3fe3333333333333
	.quad	0x0000000000000000
	.size	lut, 16

	.ident	"Intel(R) oneAPI DPC++/C++ Compiler 2026.2.0 (2026.2.0.20261001)"
	.section	".note.GNU-stack","",@progbits
