	.att_syntax
	.file	"1"
	.section	.ltext,"axl",@progbits
	.prefalign	4, .Lfunc_end0, nop
	.type	.LWG.boundaries.k,@function
.LWG.boundaries.k:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	andq	$-8, %rsp
	movq	%rdi, %rax
	movq	40(%rbp), %rcx
	movq	32(%rbp), %rcx
	movq	24(%rbp), %rdx
	movq	16(%rbp), %rdi
	movq	168(%r8), %r9
	movq	176(%r8), %r10
	movq	184(%r8), %r8
	xorl	%r11d, %r11d
	testw	%si, %si
	setne	%r11b
	movq	%rdi, 8(%rax)
	movq	%r8, 48(%rax)
	movq	%r10, 32(%rax)
	movq	%rdx, 24(%rax)
	movq	%r9, 16(%rax)
	movq	%rcx, 40(%rax)
	movq	%r11, (%rax)
	movq	%rbp, %rsp
	popq	%rbp
	retq
.Lfunc_end0:
	.size	.LWG.boundaries.k, .Lfunc_end0-.LWG.boundaries.k

	.section	.lrodata.cst32,"aMl",@progbits,32
	.p2align	5, 0x0
.LCPI1_0:
	.long	0x41000000
	.long	0x41100000
	.long	0x41200000
	.long	0x41300000
	.long	0x41400000
	.long	0x41500000
	.long	0x41600000
	.long	0x41700000
.LCPI1_1:
	.long	0x00000000
	.long	0x3f800000
	.long	0x40000000
	.long	0x40400000
	.long	0x40800000
	.long	0x40a00000
	.long	0x40c00000
	.long	0x40e00000
.LCPI1_2:
	.short	0
	.short	1
	.short	2
	.short	3
	.short	4
	.short	5
	.short	6
	.short	7
	.short	8
	.short	9
	.short	10
	.short	11
	.short	12
	.short	13
	.short	14
	.short	15
.LCPI1_4:
	.short	16
	.short	16
	.short	16
	.short	16
	.short	16
	.short	16
	.short	16
	.short	16
	.short	16
	.short	16
	.short	16
	.short	16
	.short	16
	.short	16
	.short	16
	.short	16
	.section	.lrodata.cst4,"aMl",@progbits,4
	.p2align	2, 0x0
.LCPI1_3:
	.long	0x41800000
.LCPI1_5:
	.long	0x3f800000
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
	andq	$-16, %rsp
	subq	$112, %rsp
	movq	%rsi, %r9
	movw	(%rdi), %r14w
	movq	8(%rdi), %rbx
	movq	%rdi, %r8
	addq	$16, %r8
	movq	184(%rdi), %rax
	movq	192(%rdi), %rcx
	movq	200(%rdi), %rsi
	movq	24(%rdi), %r10
	movq	32(%rdi), %r11
	movq	40(%rdi), %rdi
	movq	(%r9), %r15
	movq	8(%r9), %r12
	movq	16(%r9), %r13
	imulq	%r15, %rax
	addq	%r10, %rax
	imulq	%r12, %rcx
	addq	%r11, %rcx
	imulq	%r13, %rsi
	addq	%rdi, %rsi
	movq	%rdx, 40(%rsp)
	movq	%rcx, 8(%rsp)
	movq	%rax, (%rsp)
	movq	%rsi, 16(%rsp)
	movq	%rax, 24(%rsp)
	movq	$0, 32(%rsp)
	movzwl	%r14w, %esi
	movabsq	$.LWG.boundaries.k, %rax
	leaq	48(%rsp), %rdi
	movq	%rbx, %rdx
	xorl	%ecx, %ecx
	callq	*%rax
	movq	96(%rsp), %rax
	movq	88(%rsp), %rax
	movq	80(%rsp), %rax
	movq	72(%rsp), %rax
	movq	64(%rsp), %rax
	movq	48(%rsp), %rax
	movq	56(%rsp), %rcx
	testq	$1, %rax
	je	.LBB1_28
	jmp	.LBB1_2
.LBB1_2:
	jmp	.LBB1_3
.LBB1_3:
	movw	%r14w, %cx
	andw	$-16, %cx
	vxorps	%xmm0, %xmm0, %xmm0
	xorl	%eax, %eax
	cmpw	%cx, %ax
	je	.LBB1_12
	vxorps	%xmm0, %xmm0, %xmm0
	xorl	%eax, %eax
	cmpw	$6, %r14w
	jb	.LBB1_21
	jmp	.LBB1_7
.LBB1_7:
	movl	%r14d, %eax
	andl	$65520, %eax
	movabsq	$.LCPI1_0, %rcx
	vmovups	(%rcx), %ymm0
	movabsq	$.LCPI1_1, %rcx
	vmovups	(%rcx), %ymm1
	movabsq	$.LCPI1_2, %rcx
	vmovups	(%rcx), %ymm2
	vxorps	%xmm3, %xmm3, %xmm3
	xorl	%ecx, %ecx
	jmp	.LBB1_8
.LBB1_8:
	movabsq	$.LCPI1_3, %rdx
	vbroadcastss	(%rdx), %ymm4
	vaddps	%ymm4, %ymm0, %ymm0
	vaddps	%ymm4, %ymm1, %ymm1
	vmovss	(%rdx), %xmm4
	vaddss	%xmm4, %xmm3, %xmm3
	movabsq	$.LCPI1_4, %rdx
	vmovups	(%rdx), %ymm4
	vpaddw	%ymm4, %ymm2, %ymm2
	addl	$16, %ecx
	movw	%cx, %dx
	subw	%ax, %dx
	jb	.LBB1_8
	jmp	.LBB1_9
.LBB1_9:
	movl	%eax, %ecx
	decl	%ecx
	movswl	%cx, %ecx
	vcvtsi2ss	%ecx, %xmm0, %xmm0
	movabsq	$.LCPI1_5, %rcx
	vmovss	(%rcx), %xmm1
	vmulss	%xmm0, %xmm1, %xmm0
	vxorps	%xmm1, %xmm1, %xmm1
	vaddss	%xmm0, %xmm1, %xmm1
	jmp	.LBB1_11
.LBB1_11:
	movswl	%ax, %ecx
	vcvtsi2ss	%ecx, %xmm0, %xmm0
	movabsq	$.LCPI1_5, %rcx
	vmovss	(%rcx), %xmm2
	vmulss	%xmm0, %xmm2, %xmm0
	vxorps	%xmm2, %xmm2, %xmm2
	vaddss	%xmm0, %xmm2, %xmm0
	cmpw	%ax, %r14w
	je	.LBB1_24
.LBB1_12:
	vmovd	%eax, %xmm1
	vpbroadcastw	%xmm1, %ymm1
	movw	%r14w, %cx
	subw	%ax, %cx
	cmpw	$6, %cx
	jae	.LBB1_14
	jmp	.LBB1_21
.LBB1_14:
	jmp	.LBB1_15
.LBB1_15:
	vbroadcastss	%xmm0, %ymm1
	movabsq	$.LCPI1_0, %rcx
	vmovups	(%rcx), %ymm0
	vaddps	%ymm0, %ymm1, %ymm0
	movabsq	$.LCPI1_1, %rcx
	vmovups	(%rcx), %ymm2
	vaddps	%ymm2, %ymm1, %ymm1
	movl	%r14d, %ecx
	subl	%eax, %ecx
	vmovd	%ecx, %xmm2
	vpbroadcastw	%xmm2, %ymm2
	movabsq	$.LCPI1_2, %rax
	vmovups	(%rax), %ymm3
	xorl	%eax, %eax
	jmp	.LBB1_16
.LBB1_16:
	vpmaxuw	%ymm2, %ymm3, %ymm4
	vpcmpeqw	%ymm4, %ymm3, %ymm4
	vpcmpeqd	%ymm5, %ymm5, %ymm5
	vpxor	%ymm5, %ymm4, %ymm4
	vextracti128	$1, %ymm4, %xmm5
	vpacksswb	%xmm5, %xmm4, %xmm4
	movabsq	$.LCPI1_3, %rcx
	vbroadcastss	(%rcx), %ymm6
	vaddps	%ymm6, %ymm0, %ymm5
	vaddps	%ymm6, %ymm1, %ymm6
	vpmovzxbd	%xmm4, %ymm7
	vpslld	$31, %ymm7, %ymm7
	vblendvps	%ymm7, %ymm6, %ymm1, %ymm1
	vpunpckhbw	%xmm0, %xmm4, %xmm4
	vpmovzxwd	%xmm4, %ymm4
	vpslld	$31, %ymm4, %ymm4
	vblendvps	%ymm4, %ymm5, %ymm0, %ymm0
	movabsq	$.LCPI1_4, %rcx
	vmovups	(%rcx), %ymm4
	vpaddw	%ymm4, %ymm3, %ymm3
	addl	$16, %eax
	vpmaxuw	%ymm2, %ymm3, %ymm4
	vpcmpeqw	%ymm4, %ymm3, %ymm4
	vpmovmskb	%ymm4, %ecx
	notl	%ecx
	testl	%ecx, %ecx
	jne	.LBB1_16
	jmp	.LBB1_19
.LBB1_19:
	movswl	%r14w, %eax
	vcvtsi2ss	%eax, %xmm0, %xmm0
	movabsq	$.LCPI1_5, %rax
	vmovss	(%rax), %xmm1
	vmulss	%xmm0, %xmm1, %xmm0
	vxorps	%xmm1, %xmm1, %xmm1
	vaddss	%xmm0, %xmm1, %xmm1
	jmp	.LBB1_24
.LBB1_21:
	jmp	.LBB1_25
.LBB1_23:
	jmp	.LBB1_24
.LBB1_24:
	jmp	.LBB1_26
.LBB1_25:
	vmovaps	%xmm0, %xmm1
	movabsq	$.LCPI1_5, %rcx
	vmovss	(%rcx), %xmm0
	vaddss	%xmm0, %xmm1, %xmm0
	addw	$1, %ax
	cmpw	%r14w, %ax
	je	.LBB1_23
	jmp	.LBB1_25
.LBB1_26:
	vmovss	%xmm1, (%rbx)
.LBB1_28:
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

	.ident	"Intel(R) oneAPI DPC++/C++ Compiler 2026.2.0 (2026.2.0.20261001)"
	.section	".note.GNU-stack","",@progbits
