	.att_syntax
	.file	"1"
	.section	.lrodata.cst4,"aMl",@progbits,4
	.p2align	2, 0x0
.LCPI0_0:
	.long	1
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
.LCPI0_1:
	.quad	0
	.quad	1
	.quad	2
	.quad	3
	.quad	4
	.quad	5
	.quad	6
	.quad	7
.LCPI0_2:
	.quad	8
	.quad	9
	.quad	10
	.quad	11
	.quad	12
	.quad	13
	.quad	14
	.quad	15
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
	pushq	%rbx
	andq	$-8, %rsp
	movq	(%rsi), %r10
	movq	8(%rsi), %r8
	movq	16(%rsi), %r9
	movq	176(%rdi), %rax
	imulq	%r10, %rax
	addq	16(%rdi), %rax
	movq	184(%rdi), %rcx
	imulq	%r8, %rcx
	addq	24(%rdi), %rcx
	movq	192(%rdi), %rdx
	imulq	%r9, %rdx
	addq	32(%rdi), %rdx
	incq	%r10
	xorl	%r11d, %r11d
	cmpq	%r10, 224(%rdi)
	movq	(%rdi), %rsi
	sete	%r11b
	leaq	(%r11,%r11,2), %r10
	movq	176(%rdi,%r10,8), %r10
	incq	%r8
	xorl	%r11d, %r11d
	cmpq	%r8, 232(%rdi)
	sete	%r11b
	leaq	(%r11,%r11,2), %r8
	movq	184(%rdi,%r8,8), %r8
	addq	%rcx, %r8
	incq	%r9
	xorl	%r11d, %r11d
	cmpq	%r9, 240(%rdi)
	sete	%r11b
	leaq	(%r11,%r11,2), %r9
	movq	192(%rdi,%r9,8), %rdi
	addq	%rdx, %rdi
	movq	%r10, %r9
	andq	$-16, %r9
	addq	%rax, %r9
	movl	%r10d, %r11d
	andl	$15, %r11d
	cmpq	$16, %r10
	jb	.LBB0_7
	movabsq	$.LCPI0_0, %rbx
	vpbroadcastd	(%rbx), %zmm0
	movq	%rdx, %rbx
	.p2align	4
.LBB0_2:
	movq	%rcx, %r14
	.p2align	4
.LBB0_3:
	movq	%rax, %r15
	.p2align	4
.LBB0_4:
	vmovdqu64	%zmm0, (%rsi,%r15,4)
	addq	$16, %r15
	cmpq	%r9, %r15
	jl	.LBB0_4
	incq	%r14
	cmpq	%r8, %r14
	jl	.LBB0_3
	incq	%rbx
	cmpq	%rdi, %rbx
	jl	.LBB0_2
.LBB0_7:
	testq	%r11, %r11
	je	.LBB0_16
	addq	%r10, %rax
	vpbroadcastq	%r11, %zmm0
	movabsq	$.LCPI0_1, %r10
	vpcmpgtq	(%r10), %zmm0, %k0
	movabsq	$.LCPI0_2, %r10
	vpcmpgtq	(%r10), %zmm0, %k1
	kunpckbw	%k0, %k1, %k1
	kmovd	%k1, %r10d
	vpmovm2d	%k1, %zmm0
	vmovd	%xmm0, %r11d
	xorl	%ebx, %ebx
	testl	%r11d, %r11d
	vpextrd	$1, %xmm0, %r11d
	setne	%bl
	xorl	%r14d, %r14d
	cmpl	%ebx, %r11d
	setne	%r14b
	vpextrd	$2, %xmm0, %r11d
	xorl	%ebx, %ebx
	cmpl	%r14d, %r11d
	setne	%bl
	vpextrd	$3, %xmm0, %r11d
	xorl	%r14d, %r14d
	cmpl	%ebx, %r11d
	setne	%r14b
	vextracti128	$1, %ymm0, %xmm1
	vmovd	%xmm1, %r11d
	xorl	%ebx, %ebx
	cmpl	%r14d, %r11d
	setne	%bl
	vpextrd	$1, %xmm1, %r11d
	xorl	%r14d, %r14d
	cmpl	%ebx, %r11d
	setne	%r14b
	vpextrd	$2, %xmm1, %r11d
	xorl	%ebx, %ebx
	cmpl	%r14d, %r11d
	vpextrd	$3, %xmm1, %r11d
	setne	%bl
	xorl	%r14d, %r14d
	cmpl	%ebx, %r11d
	setne	%r14b
	vextracti32x4	$2, %zmm0, %xmm1
	vmovd	%xmm1, %r11d
	xorl	%ebx, %ebx
	cmpl	%r14d, %r11d
	setne	%bl
	vpextrd	$1, %xmm1, %r11d
	xorl	%r14d, %r14d
	cmpl	%ebx, %r11d
	setne	%r14b
	vpextrd	$2, %xmm1, %r11d
	xorl	%ebx, %ebx
	cmpl	%r14d, %r11d
	setne	%bl
	vpextrd	$3, %xmm1, %r11d
	xorl	%r14d, %r14d
	cmpl	%ebx, %r11d
	setne	%r14b
	vextracti32x4	$3, %zmm0, %xmm0
	vmovd	%xmm0, %r11d
	xorl	%ebx, %ebx
	cmpl	%r14d, %r11d
	vpextrd	$1, %xmm0, %r11d
	setne	%bl
	xorl	%r14d, %r14d
	cmpl	%ebx, %r11d
	setne	%r14b
	vpextrd	$2, %xmm0, %r11d
	xorl	%ebx, %ebx
	cmpl	%r14d, %r11d
	setne	%bl
	vpextrd	$3, %xmm0, %r11d
	xorl	%r14d, %r14d
	cmpl	%ebx, %r11d
	setne	%r14b
	vpbroadcastd	%r14d, %zmm0
	vptestmd	%zmm0, %zmm0, %k0
	vpmovm2d	%k0, %zmm0
	vpsrld	$31, %zmm0, %zmm0
	jmp	.LBB0_9
	.p2align	4
.LBB0_15:
	incq	%rdx
	cmpq	%rdi, %rdx
	jge	.LBB0_16
.LBB0_9:
	movq	%rcx, %r11
	jmp	.LBB0_10
	.p2align	4
.LBB0_14:
	incq	%r11
	cmpq	%r8, %r11
	jge	.LBB0_15
.LBB0_10:
	movq	%r9, %rbx
	jmp	.LBB0_11
	.p2align	4
.LBB0_13:
	addq	$16, %rbx
	cmpq	%rax, %rbx
	jge	.LBB0_14
.LBB0_11:
	testw	%r10w, %r10w
	je	.LBB0_13
	vmovdqu32	%zmm0, (%rsi,%rbx,4) {%k1}
	jmp	.LBB0_13
.LBB0_16:
	leaq	-24(%rbp), %rsp
	popq	%rbx
	popq	%r14
	popq	%r15
	popq	%rbp
	vzeroupper
	retq
.Lfunc_end0:
	.size	k, .Lfunc_end0-k

	.ident	"Intel(R) oneAPI DPC++/C++ Compiler 2026.2.0 (2026.2.0.20261001)"
	.section	".note.GNU-stack","",@progbits
