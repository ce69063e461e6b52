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

	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
.LCPI1_0:
	.long	0x41800000
	.long	0x41880000
	.long	0x41900000
	.long	0x41980000
	.long	0x41a00000
	.long	0x41a80000
	.long	0x41b00000
	.long	0x41b80000
	.long	0x41c00000
	.long	0x41c80000
	.long	0x41d00000
	.long	0x41d80000
	.long	0x41e00000
	.long	0x41e80000
	.long	0x41f00000
	.long	0x41f80000
.LCPI1_1:
	.long	0x00000000
	.long	0x3f800000
	.long	0x40000000
	.long	0x40400000
	.long	0x40800000
	.long	0x40a00000
	.long	0x40c00000
	.long	0x40e00000
	.long	0x41000000
	.long	0x41100000
	.long	0x41200000
	.long	0x41300000
	.long	0x41400000
	.long	0x41500000
	.long	0x41600000
	.long	0x41700000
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
	.short	16
	.short	17
	.short	18
	.short	19
	.short	20
	.short	21
	.short	22
	.short	23
	.short	24
	.short	25
	.short	26
	.short	27
	.short	28
	.short	29
	.short	30
	.short	31
.LCPI1_4:
	.short	32
	.short	32
	.short	32
	.short	32
	.short	32
	.short	32
	.short	32
	.short	32
	.short	32
	.short	32
	.short	32
	.short	32
	.short	32
	.short	32
	.short	32
	.short	32
	.short	32
	.short	32
	.short	32
	.short	32
	.short	32
	.short	32
	.short	32
	.short	32
	.short	32
	.short	32
	.short	32
	.short	32
	.short	32
	.short	32
	.short	32
	.short	32
	.section	.lrodata.cst4,"aMl",@progbits,4
	.p2align	2, 0x0
.LCPI1_3:
	.long	0x42000000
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
	je	.LBB1_22
	jmp	.LBB1_2
.LBB1_2:
	jmp	.LBB1_3
.LBB1_3:
	movw	%r14w, %cx
	andw	$-32, %cx
	vpxor	%xmm1, %xmm1, %xmm1
	xorl	%eax, %eax
	cmpw	%cx, %ax
	je	.LBB1_11
	jmp	.LBB1_6
.LBB1_6:
	movl	%r14d, %eax
	andl	$65504, %eax
	movabsq	$.LCPI1_0, %rcx
	vmovups	(%rcx), %zmm0
	movabsq	$.LCPI1_1, %rcx
	vmovups	(%rcx), %zmm1
	movabsq	$.LCPI1_2, %rcx
	vmovdqu64	(%rcx), %zmm2
	vpxor	%xmm3, %xmm3, %xmm3
	xorl	%ecx, %ecx
	jmp	.LBB1_7
.LBB1_7:
	movabsq	$.LCPI1_3, %rdx
	vbroadcastss	(%rdx), %zmm4
	vaddps	%zmm4, %zmm0, %zmm0
	vaddps	%zmm4, %zmm1, %zmm1
	vmovss	(%rdx), %xmm4
	vaddss	%xmm4, %xmm3, %xmm3
	movabsq	$.LCPI1_4, %rdx
	vmovdqu64	(%rdx), %zmm4
	vpaddw	%zmm4, %zmm2, %zmm2
	addl	$32, %ecx
	movw	%cx, %dx
	subw	%ax, %dx
	jb	.LBB1_7
	jmp	.LBB1_8
.LBB1_8:
	movl	%eax, %ecx
	decl	%ecx
	movswl	%cx, %ecx
	vcvtsi2ss	%ecx, %xmm0, %xmm0
	movabsq	$.LCPI1_5, %rcx
	vmovss	(%rcx), %xmm1
	vmulss	%xmm0, %xmm1, %xmm0
	vpxor	%xmm1, %xmm1, %xmm1
	vaddss	%xmm0, %xmm1, %xmm0
	jmp	.LBB1_10
.LBB1_10:
	movswl	%ax, %ecx
	vcvtsi2ss	%ecx, %xmm0, %xmm1
	movabsq	$.LCPI1_5, %rcx
	vmovss	(%rcx), %xmm2
	vmulss	%xmm1, %xmm2, %xmm1
	vpxor	%xmm2, %xmm2, %xmm2
	vaddss	%xmm1, %xmm2, %xmm1
	cmpw	%ax, %r14w
	je	.LBB1_19
.LBB1_11:
	vpbroadcastw	%eax, %zmm0
	jmp	.LBB1_13
.LBB1_13:
	vbroadcastss	%xmm1, %zmm1
	movabsq	$.LCPI1_0, %rcx
	vmovups	(%rcx), %zmm0
	vaddps	%zmm0, %zmm1, %zmm0
	movabsq	$.LCPI1_1, %rcx
	vmovups	(%rcx), %zmm2
	vaddps	%zmm2, %zmm1, %zmm1
	movl	%r14d, %ecx
	subl	%eax, %ecx
	vpbroadcastw	%ecx, %zmm2
	movabsq	$.LCPI1_2, %rax
	vmovdqu64	(%rax), %zmm3
	xorl	%eax, %eax
	jmp	.LBB1_14
.LBB1_14:
	vpcmpltuw	%zmm2, %zmm3, %k1
	movabsq	$.LCPI1_3, %rcx
	vbroadcastss	(%rcx), %zmm4
	vaddps	%zmm4, %zmm0, %zmm5
	vaddps	%zmm4, %zmm1, %zmm4
	kshiftrd	$16, %k1, %k2
	vmovaps	%zmm5, %zmm0 {%k2}
	vmovaps	%zmm4, %zmm1 {%k1}
	movabsq	$.LCPI1_4, %rcx
	vmovdqu64	(%rcx), %zmm4
	vpaddw	%zmm4, %zmm3, %zmm3
	addl	$32, %eax
	vpcmpltuw	%zmm2, %zmm3, %k0
	kortestd	%k0, %k0
	jne	.LBB1_14
	jmp	.LBB1_17
.LBB1_17:
	movswl	%r14w, %eax
	vcvtsi2ss	%eax, %xmm0, %xmm0
	movabsq	$.LCPI1_5, %rax
	vmovss	(%rax), %xmm1
	vmulss	%xmm0, %xmm1, %xmm0
	vpxor	%xmm1, %xmm1, %xmm1
	vaddss	%xmm0, %xmm1, %xmm0
	jmp	.LBB1_19
.LBB1_19:
	vmovss	%xmm0, (%rbx)
.LBB1_22:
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
