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
	movq	24(%rbp), %rsi
	movq	16(%rbp), %rdi
	movq	168(%r8), %r9
	movq	176(%r8), %r10
	movq	184(%r8), %r8
	xorl	%r11d, %r11d
	testl	%edx, %edx
	setne	%r11b
	movq	%rdi, 8(%rax)
	movq	%r8, 48(%rax)
	movq	%r10, 32(%rax)
	movq	%rsi, 24(%rax)
	movq	%r9, 16(%rax)
	movq	%rcx, 40(%rax)
	movq	%r11, (%rax)
	movq	%rbp, %rsp
	popq	%rbp
	retq
.Lfunc_end0:
	.size	.LWG.boundaries.k, .Lfunc_end0-.LWG.boundaries.k

	.section	.lrodata.cst4,"aMl",@progbits,4
	.p2align	2, 0x0
.LCPI1_0:
	.long	0x80000000
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
.LCPI1_1:
	.quad	8
	.quad	9
	.quad	10
	.quad	11
	.quad	12
	.quad	13
	.quad	14
	.quad	15
.LCPI1_2:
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
.LCPI1_3:
	.quad	16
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
	movq	(%rdi), %rbx
	movl	8(%rdi), %r14d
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
	movabsq	$.LWG.boundaries.k, %rax
	leaq	48(%rsp), %rdi
	movq	%rbx, %rsi
	movl	%r14d, %edx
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
	movl	%r14d, %eax
	jmp	.LBB1_4
.LBB1_4:
	movabsq	$4294967280, %rcx
	movq	%rax, %rsi
	andq	%rcx, %rsi
	xorl	%edx, %edx
	movabsq	$.LCPI1_0, %rcx
	vmovss	(%rcx), %xmm1
	cmpq	%rsi, %rdx
	je	.LBB1_11
	jmp	.LBB1_6
.LBB1_6:
	movabsq	$.LCPI1_1, %rcx
	vmovdqu64	(%rcx), %zmm0
	movabsq	$.LCPI1_2, %rcx
	vmovdqu64	(%rcx), %zmm1
	movl	%eax, %ecx
	andl	$-16, %ecx
	vpxor	%xmm2, %xmm2, %xmm2
	movabsq	$.LCPI1_0, %rdx
	vmovss	(%rdx), %xmm3
	xorl	%edx, %edx
	jmp	.LBB1_7
.LBB1_7:
	vmovups	%zmm2, (%rbx,%rdx,4)
	vpxor	%xmm4, %xmm4, %xmm4
	vaddps	%zmm4, %zmm2, %zmm2
	vpxor	%xmm4, %xmm4, %xmm4
	vaddss	%xmm4, %xmm3, %xmm3
	movabsq	$.LCPI1_3, %rsi
	vpbroadcastq	(%rsi), %zmm4
	vpaddq	%zmm4, %zmm0, %zmm0
	vpaddq	%zmm4, %zmm1, %zmm1
	addq	$16, %rdx
	movq	%rdx, %rsi
	subq	%rcx, %rsi
	jb	.LBB1_7
	jmp	.LBB1_8
.LBB1_8:
	movq	%rcx, %rdx
	shlq	$0, %rdx
	addq	$0, %rdx
	vcvtsi2ss	%rcx, %xmm0, %xmm0
	vpxor	%xmm1, %xmm1, %xmm1
	vmulss	%xmm0, %xmm1, %xmm0
	movabsq	$.LCPI1_0, %rsi
	vmovss	(%rsi), %xmm1
	vaddss	%xmm0, %xmm1, %xmm1
	jmp	.LBB1_10
.LBB1_10:
	cmpq	%rcx, %rax
	je	.LBB1_19
.LBB1_11:
	vpbroadcastq	%rdx, %zmm0
	jmp	.LBB1_13
.LBB1_13:
	vpxor	%xmm2, %xmm2, %xmm2
	vaddss	%xmm2, %xmm1, %xmm1
	vbroadcastss	%xmm1, %zmm1
	movq	%rax, %rcx
	subq	%rdx, %rcx
	vpbroadcastq	%rcx, %zmm2
	movabsq	$.LCPI1_1, %rcx
	vmovdqu64	(%rcx), %zmm3
	movabsq	$.LCPI1_2, %rcx
	vmovdqu64	(%rcx), %zmm4
	xorl	%ecx, %ecx
	jmp	.LBB1_14
.LBB1_14:
	vpaddq	%xmm0, %xmm4, %xmm5
	vmovq	%xmm5, %rdx
	vpcmpltuq	%zmm2, %zmm4, %k0
	vpcmpltuq	%zmm2, %zmm3, %k1
	kunpckbw	%k0, %k1, %k1
	vmovups	%zmm1, (%rbx,%rdx,4) {%k1}
	vpxor	%xmm5, %xmm5, %xmm5
	vaddps	%zmm5, %zmm1, %zmm5
	vmovaps	%zmm5, %zmm1 {%k1}
	movabsq	$.LCPI1_3, %rdx
	vpbroadcastq	(%rdx), %zmm5
	vpaddq	%zmm5, %zmm4, %zmm4
	vpaddq	%zmm5, %zmm3, %zmm3
	addq	$16, %rcx
	vpcmpltuq	%zmm2, %zmm3, %k0
	vpcmpltuq	%zmm2, %zmm4, %k1
	kortestb	%k0, %k1
	jne	.LBB1_14
	jmp	.LBB1_17
.LBB1_17:
	movq	%rax, %rcx
	shlq	$0, %rcx
	addq	$0, %rcx
	vcvtsi2ss	%rax, %xmm0, %xmm0
	vpxor	%xmm1, %xmm1, %xmm1
	vmulss	%xmm0, %xmm1, %xmm0
	movabsq	$.LCPI1_0, %rax
	vmovss	(%rax), %xmm1
	vaddss	%xmm0, %xmm1, %xmm0
	jmp	.LBB1_19
.LBB1_19:
	jmp	.LBB1_21
.LBB1_21:
	jmp	.LBB1_22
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
