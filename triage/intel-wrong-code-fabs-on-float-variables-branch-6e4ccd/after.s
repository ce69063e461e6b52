	.att_syntax
	.file	"1"
	.section	.ltext,"axl",@progbits
	.prefalign	4, .Lfunc_end0, nop
	.type	_Z4fabsf,@function
_Z4fabsf:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	andq	$-8, %rsp
	vmovd	%xmm0, %eax
	movabsq	$float_const_signMask, %rcx
	movl	(%rcx), %ecx
	andl	%eax, %ecx
	vmovd	%ecx, %xmm0
	movq	%rbp, %rsp
	popq	%rbp
	retq
.Lfunc_end0:
	.size	_Z4fabsf, .Lfunc_end0-_Z4fabsf

	.section	.lrodata.cst32,"aMl",@progbits,32
	.p2align	5, 0x0
.LCPI1_0:
	.long	0
	.long	1
	.long	2
	.long	3
	.long	4
	.long	5
	.long	6
	.long	7
	.section	.lrodata.cst4,"aMl",@progbits,4
	.p2align	2, 0x0
.LCPI1_1:
	.long	0x3d000000
.LCPI1_2:
	.long	0x3f800000
.LCPI1_6:
	.long	8
	.section	.lrodata.cst8,"aMl",@progbits,8
	.p2align	3, 0x0
.LCPI1_3:
	.quad	288
.LCPI1_4:
	.quad	1
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
.LCPI1_5:
	.long	4294967295
	.long	0
	.long	4294967295
	.long	0
	.long	4294967295
	.long	0
	.long	4294967295
	.long	0
	.long	4294967295
	.long	0
	.long	4294967295
	.long	0
	.long	4294967295
	.long	0
	.long	4294967295
	.long	0
	.section	.ltext,"axl",@progbits
	.globl	k
	.prefalign	4, .Lfunc_end1, nop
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
	andq	$-64, %rsp
	subq	$448, %rsp
	movq	(%rdi), %r14
	movq	8(%rdi), %r12
	movl	16(%rdi), %eax
	movl	%eax, 60(%rsp)
	movl	20(%rdi), %eax
	movl	%eax, 56(%rsp)
	movq	192(%rdi), %r13
	movq	200(%rdi), %rax
	movq	208(%rdi), %rcx
	movq	32(%rdi), %rdx
	movq	40(%rdi), %r8
	movq	48(%rdi), %r9
	movq	(%rsi), %r10
	movq	8(%rsi), %r11
	movq	16(%rsi), %rsi
	imulq	%r10, %r13
	addq	%rdx, %r13
	imulq	%r11, %rax
	addq	%r8, %rax
	imulq	%rsi, %rcx
	addq	%r9, %rcx
	movq	192(%rdi), %rbx
	movq	%r13, %rax
	addq	%rbx, %rax
	movq	%rax, 88(%rsp)
	movq	%rbx, %rax
	sarq	$3, %rax
	movq	%rax, %rcx
	shlq	$3, %rcx
	movq	%rcx, %r15
	addq	%r13, %r15
	subq	%rcx, %rbx
	cmpq	$0, %rax
	je	.LBB1_35
	movq	%r14, 104(%rsp)
	movq	%r12, 96(%rsp)
	jmp	.LBB1_3
.LBB1_3:
	movl	56(%rsp), %eax
	movl	%eax, 68(%rsp)
	movl	60(%rsp), %eax
	movl	%eax, 64(%rsp)
	movq	%r12, 120(%rsp)
	movq	%r14, 112(%rsp)
	jmp	.LBB1_5
.LBB1_5:
	movl	68(%rsp), %eax
	movl	64(%rsp), %ecx
	movq	120(%rsp), %rdx
	movq	%rdx, 80(%rsp)
	movq	112(%rsp), %rdx
	movq	%rdx, 72(%rsp)
	cmpl	$0, %eax
	sete	%dl
	cmpl	$0, %ecx
	sete	%r12b
	movb	%dl, %al
	andb	$1, %al
	negb	%al
	kmovd	%eax, %k0
	kmovw	%k0, 54(%rsp)
	knotb	%k0, %k0
	vpbroadcastq	%r13, %zmm0
	vmovups	%zmm0, 320(%rsp)
	vpbroadcastd	%r13d, %ymm0
	vmovups	%ymm0, 192(%rsp)
	movb	%r12b, %al
	andb	$1, %al
	negb	%al
	kmovd	%eax, %k0
	kmovw	%k0, 52(%rsp)
	movabsq	$.LCPI1_0, %rax
	vmovdqu	(%rax), %ymm1
	xorl	%r14d, %r14d
	movb	%dl, 47(%rsp)
	jmp	.LBB1_8
.LBB1_8:
	vpmovsxdq	%ymm1, %zmm0
	vpaddq	320(%rsp), %zmm0, %zmm0
	vmovups	%zmm0, 256(%rsp)
	vmovq	%xmm0, %rax
	vmovups	%ymm1, 160(%rsp)
	vpaddd	192(%rsp), %ymm1, %ymm0
	movq	72(%rsp), %rcx
	vmovups	(%rcx,%rax,4), %ymm1
	movabsq	$.LCPI1_1, %rax
	vbroadcastss	(%rax), %ymm2
	vcmpneqps	%ymm2, %ymm1, %k2
	vcmpeqps	%ymm2, %ymm1, %k0
	jmp	.LBB1_10
.LBB1_10:
	kmovw	54(%rsp), %k1
	kandb	%k1, %k0, %k0
	testb	$1, %dl
	kmovw	%k2, 48(%rsp)
	jne	.LBB1_12
	vcvtudq2ps	%ymm0, %ymm0
	jmp	.LBB1_16
.LBB1_12:
	kmovd	%k0, %eax
	cmpb	$0, %al
	je	.LBB1_14
	movabsq	$_Z4fabsf, %rax
	vpxor	%xmm0, %xmm0, %xmm0
	vzeroupper
	callq	*%rax
	kmovw	48(%rsp), %k2
	movb	47(%rsp), %dl
.LBB1_14:
	vbroadcastss	%xmm0, %ymm0
.LBB1_16:
	movabsq	$.LCPI1_2, %rax
	vbroadcastss	(%rax), %ymm1
	vcmpltps	%ymm1, %ymm0, %ymm0
	vpand	%ymm1, %ymm0, %ymm3
	jmp	.LBB1_18
.LBB1_18:
	kmovw	52(%rsp), %k0
	kandb	%k0, %k2, %k1
	vpxor	%xmm0, %xmm0, %xmm0
	testb	$1, %r12b
	je	.LBB1_24
	jmp	.LBB1_19
.LBB1_19:
	kmovd	%k1, %eax
	cmpb	$0, %al
	je	.LBB1_21
	movabsq	$_Z4fabsf, %rax
	vpxor	%xmm0, %xmm0, %xmm0
	vmovups	%ymm3, 128(%rsp)
	kmovw	%k1, 50(%rsp)
	vzeroupper
	callq	*%rax
	kmovw	50(%rsp), %k1
	vmovups	128(%rsp), %ymm3
	kmovw	48(%rsp), %k2
	movb	47(%rsp), %dl
.LBB1_21:
	vbroadcastss	%xmm0, %ymm0
	vmovaps	%ymm0, %ymm0 {%k1} {z}
.LBB1_24:
	kmovd	%k2, %eax
	movl	%eax, %ecx
	orl	$256, %ecx
	tzcntl	%ecx, %ecx
	vmovups	%ymm0, 224(%rsp)
	andl	$7, %ecx
	vmovss	224(%rsp,%rcx,4), %xmm1
	cmpb	$0, %al
	je	.LBB1_26
	movabsq	$_Z4fabsf, %rax
	vmovaps	%xmm1, %xmm0
	vmovups	%ymm3, 128(%rsp)
	vzeroupper
	callq	*%rax
	vmovups	128(%rsp), %ymm3
	kmovw	48(%rsp), %k2
	movb	47(%rsp), %dl
.LBB1_26:
	vbroadcastss	%xmm0, %ymm0
	movabsq	$.LCPI1_3, %rax
	vpbroadcastq	(%rax), %xmm1
	movabsq	$.LCPI1_4, %rax
	vpbroadcastq	(%rax), %xmm2
	vinserti64x2	$0, %xmm2, %zmm0, %zmm1 {%k2}
	vmovaps	%ymm0, %ymm3 {%k2}
	vpbroadcastq	%xmm1, %zmm0
	vpaddq	256(%rsp), %zmm0, %zmm0
	movabsq	$.LCPI1_5, %rax
	vmovdqu64	(%rax), %zmm1
	vpandq	%zmm1, %zmm0, %zmm0
	kxnorb	%k0, %k0, %k1
	movq	80(%rsp), %rax
	vscatterqps	%ymm3, (%rax,%zmm0,4) {%k1}
	movabsq	$.LCPI1_6, %rax
	vpbroadcastd	(%rax), %ymm0
	vmovups	160(%rsp), %ymm1
	vpaddd	%ymm0, %ymm1, %ymm1
	addl	$8, %r14d
	xorl	%eax, %eax
	testb	$1, %al
	jne	.LBB1_8
	jmp	.LBB1_30
.LBB1_30:
	movq	104(%rsp), %r14
	movq	96(%rsp), %r12
	jmp	.LBB1_31
.LBB1_31:
	jmp	.LBB1_33
.LBB1_33:
	addq	$8, %r13
	cmpq	%r15, %r13
	jne	.LBB1_3
	jmp	.LBB1_35
.LBB1_35:
	cmpq	$0, %rbx
	je	.LBB1_47
	movq	88(%rsp), %rbx
	jmp	.LBB1_37
.LBB1_37:
	vmovss	(%r14,%r15,4), %xmm0
	movabsq	$.LCPI1_1, %rax
	vmovss	(%rax), %xmm1
	vucomiss	%xmm1, %xmm0
	jne	.LBB1_38
	jp	.LBB1_38
	jmp	.LBB1_41
.LBB1_38:
	vpxor	%xmm0, %xmm0, %xmm0
	cmpl	$0, 60(%rsp)
	jne	.LBB1_40
	movabsq	$_Z4fabsf, %rax
	vpxor	%xmm0, %xmm0, %xmm0
	vzeroupper
	callq	*%rax
.LBB1_40:
	movabsq	$_Z4fabsf, %rax
	vzeroupper
	callq	*%rax
	movl	$1, %eax
	jmp	.LBB1_45
.LBB1_41:
	cmpl	$0, 56(%rsp)
	je	.LBB1_43
	vcvtusi2ss	%r15d, %xmm0, %xmm0
	jmp	.LBB1_44
.LBB1_43:
	movabsq	$_Z4fabsf, %rax
	vpxor	%xmm0, %xmm0, %xmm0
	vzeroupper
	callq	*%rax
.LBB1_44:
	movabsq	$.LCPI1_2, %rax
	vmovss	(%rax), %xmm1
	vcmpltss	%xmm1, %xmm0, %k1
	vmovss	%xmm1, %xmm0, %xmm0 {%k1} {z}
	movl	$288, %eax
.LBB1_45:
	addq	%r15, %rax
	movabsq	$4294967295, %rcx
	andq	%rcx, %rax
	vmovss	%xmm0, (%r12,%rax,4)
	addq	$1, %r15
	cmpq	%rbx, %r15
	jne	.LBB1_37
	jmp	.LBB1_47
.LBB1_47:
	jmp	.LBB1_48
.LBB1_48:
	leaq	-40(%rbp), %rsp
	popq	%rbx
	popq	%r12
	popq	%r13
	popq	%r14
	popq	%r15
	popq	%rbp
	vzeroupper
	retq
.Lfunc_end1:
	.size	k, .Lfunc_end1-k

	.type	float_const_signMask,@object
	.section	.lrodata,"al",@progbits
	.globl	float_const_signMask
	.p2align	2, 0x0
float_const_signMask:
	.long	2147483647
	.size	float_const_signMask, 4

	.ident	"Intel(R) oneAPI DPC++/C++ Compiler 2026.2.0 (2026.2.0.20261001)"
	.section	".note.GNU-stack","",@progbits
