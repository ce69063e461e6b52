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
	.long	1258291200
.LCPI1_3:
	.long	1392508928
.LCPI1_4:
	.long	0x53000080
.LCPI1_5:
	.long	0x3f800000
.LCPI1_8:
	.long	8
	.section	.lrodata.cst16,"aMl",@progbits,16
	.p2align	4, 0x0
.LCPI1_6:
	.quad	1
	.quad	1
.LCPI1_7:
	.quad	288
	.quad	288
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
	andq	$-32, %rsp
	subq	$448, %rsp
	movq	(%rdi), %r14
	movq	8(%rdi), %r12
	movl	16(%rdi), %eax
	movl	%eax, 36(%rsp)
	movl	20(%rdi), %eax
	movl	%eax, 32(%rsp)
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
	movl	32(%rsp), %eax
	movl	%eax, 44(%rsp)
	movl	36(%rsp), %eax
	movl	%eax, 40(%rsp)
	movq	%r12, 120(%rsp)
	movq	%r14, 112(%rsp)
	jmp	.LBB1_5
.LBB1_5:
	movl	44(%rsp), %eax
	movl	40(%rsp), %ecx
	movq	120(%rsp), %rdx
	movq	%rdx, 80(%rsp)
	movq	112(%rsp), %rdx
	movq	%rdx, 72(%rsp)
	cmpl	$0, %eax
	sete	%dl
	cmpl	$0, %ecx
	sete	%r12b
	vmovd	%edx, %xmm0
	vpbroadcastb	%xmm0, %xmm1
	vpcmpeqd	%xmm0, %xmm0, %xmm0
	vmovups	%xmm1, 208(%rsp)
	vpxor	%xmm0, %xmm1, %xmm0
	vmovq	%r13, %xmm0
	vpbroadcastq	%xmm0, %ymm0
	vmovups	%ymm0, 352(%rsp)
	vmovd	%r13d, %xmm0
	vpbroadcastd	%xmm0, %ymm0
	vmovups	%ymm0, 320(%rsp)
	vmovd	%r12d, %xmm0
	vpbroadcastb	%xmm0, %xmm0
	vmovups	%xmm0, 192(%rsp)
	movabsq	$.LCPI1_0, %rax
	vmovups	(%rax), %ymm3
	xorl	%r14d, %r14d
	movl	%edx, 28(%rsp)
	jmp	.LBB1_8
.LBB1_8:
	vpmovsxdq	%xmm3, %ymm0
	vextracti128	$1, %ymm3, %xmm1
	vpmovsxdq	%xmm1, %ymm1
	vmovups	352(%rsp), %ymm2
	vpaddq	%ymm2, %ymm1, %ymm1
	vmovups	%ymm1, 224(%rsp)
	vpaddq	%ymm2, %ymm0, %ymm0
	vmovups	%ymm0, 256(%rsp)
	vmovq	%xmm0, %rax
	vmovups	%ymm3, 288(%rsp)
	vpaddd	320(%rsp), %ymm3, %ymm0
	movq	72(%rsp), %rcx
	vmovups	(%rcx,%rax,4), %ymm1
	movabsq	$.LCPI1_1, %rax
	vbroadcastss	(%rax), %ymm2
	vcmpneqps	%ymm2, %ymm1, %ymm3
	vextractf128	$1, %ymm3, %xmm4
	vpackssdw	%xmm4, %xmm3, %xmm4
	vcmpeqps	%ymm2, %ymm1, %ymm1
	vextractf128	$1, %ymm1, %xmm2
	vpackssdw	%xmm2, %xmm1, %xmm1
	jmp	.LBB1_10
.LBB1_10:
	vpand	208(%rsp), %xmm1, %xmm1
	testb	$1, %dl
	vmovups	%xmm4, 48(%rsp)
	jne	.LBB1_12
	movabsq	$.LCPI1_2, %rax
	vpbroadcastd	(%rax), %ymm1
	vpblendw	$170, %ymm1, %ymm0, %ymm1
	movabsq	$.LCPI1_3, %rax
	vpbroadcastd	(%rax), %ymm2
	vpsrld	$16, %ymm0, %ymm0
	vpblendw	$170, %ymm2, %ymm0, %ymm0
	movabsq	$.LCPI1_4, %rax
	vbroadcastss	(%rax), %ymm2
	vsubps	%ymm2, %ymm0, %ymm0
	vaddps	%ymm0, %ymm1, %ymm0
	jmp	.LBB1_16
.LBB1_12:
	vpsllw	$15, %xmm1, %xmm0
	vpacksswb	%xmm0, %xmm0, %xmm0
	vpmovmskb	%xmm0, %eax
	cmpb	$0, %al
	je	.LBB1_14
	movabsq	$_Z4fabsf, %rax
	vxorps	%xmm0, %xmm0, %xmm0
	vzeroupper
	callq	*%rax
	vmovups	48(%rsp), %xmm4
	movl	28(%rsp), %edx
.LBB1_14:
	vbroadcastss	%xmm0, %ymm0
.LBB1_16:
	movabsq	$.LCPI1_5, %rax
	vbroadcastss	(%rax), %ymm1
	vcmpltps	%ymm1, %ymm0, %ymm0
	vpand	%ymm1, %ymm0, %ymm5
	jmp	.LBB1_18
.LBB1_18:
	vpand	192(%rsp), %xmm4, %xmm1
	vxorps	%xmm0, %xmm0, %xmm0
	testb	$1, %r12b
	je	.LBB1_24
	jmp	.LBB1_19
.LBB1_19:
	vpsllw	$15, %xmm1, %xmm0
	vpacksswb	%xmm0, %xmm0, %xmm0
	vpmovmskb	%xmm0, %eax
	cmpb	$0, %al
	je	.LBB1_21
	movabsq	$_Z4fabsf, %rax
	vxorps	%xmm0, %xmm0, %xmm0
	vmovups	%ymm5, 128(%rsp)
	vmovups	%xmm1, 176(%rsp)
	vzeroupper
	callq	*%rax
	vmovups	176(%rsp), %xmm1
	vmovups	128(%rsp), %ymm5
	vmovups	48(%rsp), %xmm4
	movl	28(%rsp), %edx
.LBB1_21:
	vbroadcastss	%xmm0, %ymm0
	vpmovzxwd	%xmm1, %ymm1
	vpslld	$31, %ymm1, %ymm1
	vpsrad	$31, %ymm1, %ymm1
	vpand	%ymm0, %ymm1, %ymm0
.LBB1_24:
	vpsllw	$15, %xmm4, %xmm1
	vpacksswb	%xmm0, %xmm1, %xmm1
	vpmovmskb	%xmm1, %eax
	movl	%eax, %ecx
	orl	$256, %ecx
	tzcntl	%ecx, %ecx
	vmovups	%ymm0, 384(%rsp)
	andl	$7, %ecx
	vmovss	384(%rsp,%rcx,4), %xmm1
	cmpb	$0, %al
	je	.LBB1_26
	movabsq	$_Z4fabsf, %rax
	vmovaps	%xmm1, %xmm0
	vmovups	%ymm5, 128(%rsp)
	vzeroupper
	callq	*%rax
	vmovups	128(%rsp), %ymm5
	vmovups	48(%rsp), %xmm4
	movl	28(%rsp), %edx
.LBB1_26:
	vbroadcastss	%xmm0, %ymm0
	movabsq	$.LCPI1_6, %rax
	vmovdqu	(%rax), %xmm1
	movabsq	$.LCPI1_7, %rax
	vmovdqu	(%rax), %xmm2
	vpslld	$31, %xmm4, %xmm3
	vpmovsxdq	%xmm3, %xmm3
	vblendvpd	%xmm3, %xmm1, %xmm2, %xmm1
	vpmovzxwd	%xmm4, %ymm2
	vpslld	$31, %ymm2, %ymm2
	vblendvps	%ymm2, %ymm0, %ymm5, %ymm0
	vpbroadcastq	%xmm1, %ymm1
	vpaddq	224(%rsp), %ymm1, %ymm2
	vpaddq	256(%rsp), %ymm1, %ymm1
	vxorps	%xmm3, %xmm3, %xmm3
	vpblendd	$170, %ymm3, %ymm1, %ymm1
	vpblendd	$170, %ymm3, %ymm2, %ymm2
	vpsllq	$2, %ymm2, %ymm2
	vmovq	80(%rsp), %xmm3
	vpbroadcastq	%xmm3, %ymm3
	vpaddq	%ymm2, %ymm3, %ymm2
	vpsllq	$2, %ymm1, %ymm1
	vpaddq	%ymm1, %ymm3, %ymm1
	vmovq	%xmm1, %rax
	vmovss	%xmm0, (%rax)
	vpextrq	$1, %xmm1, %rax
	vextractps	$1, %xmm0, (%rax)
	vextracti128	$1, %ymm1, %xmm1
	vmovq	%xmm1, %rax
	vextractps	$2, %xmm0, (%rax)
	vpextrq	$1, %xmm1, %rax
	vextractps	$3, %xmm0, (%rax)
	vextractf128	$1, %ymm0, %xmm0
	vmovq	%xmm2, %rax
	vmovss	%xmm0, (%rax)
	vpextrq	$1, %xmm2, %rax
	vextractps	$1, %xmm0, (%rax)
	vextracti128	$1, %ymm2, %xmm1
	vmovq	%xmm1, %rax
	vextractps	$2, %xmm0, (%rax)
	vpextrq	$1, %xmm1, %rax
	vextractps	$3, %xmm0, (%rax)
	movabsq	$.LCPI1_8, %rax
	vpbroadcastd	(%rax), %ymm0
	vmovups	288(%rsp), %ymm3
	vpaddd	%ymm0, %ymm3, %ymm3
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
	vxorps	%xmm0, %xmm0, %xmm0
	cmpl	$0, 36(%rsp)
	jne	.LBB1_40
	movabsq	$_Z4fabsf, %rax
	vxorps	%xmm0, %xmm0, %xmm0
	vzeroupper
	callq	*%rax
.LBB1_40:
	movabsq	$_Z4fabsf, %rax
	vzeroupper
	callq	*%rax
	movl	$1, %eax
	jmp	.LBB1_45
.LBB1_41:
	cmpl	$0, 32(%rsp)
	je	.LBB1_43
	movl	%r15d, %eax
	vcvtsi2ss	%rax, %xmm0, %xmm0
	jmp	.LBB1_44
.LBB1_43:
	movabsq	$_Z4fabsf, %rax
	vxorps	%xmm0, %xmm0, %xmm0
	vzeroupper
	callq	*%rax
.LBB1_44:
	movabsq	$.LCPI1_5, %rax
	vmovss	(%rax), %xmm1
	vcmpltss	%xmm1, %xmm0, %xmm0
	vpand	%xmm1, %xmm0, %xmm0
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
