	.att_syntax
	.file	"1"
	.section	.lrodata.cst4,"aMl",@progbits,4
	.p2align	2, 0x0
.LCPI0_0:
	.long	1
	.section	.lrodata.cst32,"aMl",@progbits,32
	.p2align	5, 0x0
.LCPI0_1:
	.quad	12
	.quad	13
	.quad	14
	.quad	15
.LCPI0_2:
	.quad	8
	.quad	9
	.quad	10
	.quad	11
.LCPI0_3:
	.quad	4
	.quad	5
	.quad	6
	.quad	7
.LCPI0_4:
	.quad	0
	.quad	1
	.quad	2
	.quad	3
	.section	.lrodata.cst16,"aMl",@progbits,16
	.p2align	4, 0x0
.LCPI0_5:
	.zero	16,1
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
	movq	176(%rdi), %rax
	movq	8(%rsi), %r8
	movq	184(%rdi), %rcx
	movq	16(%rsi), %r9
	movq	192(%rdi), %rdx
	xorl	%esi, %esi
	imulq	%r10, %rax
	incq	%r10
	imulq	%r8, %rcx
	imulq	%r9, %rdx
	addq	16(%rdi), %rax
	addq	24(%rdi), %rcx
	addq	32(%rdi), %rdx
	cmpq	%r10, 224(%rdi)
	sete	%sil
	incq	%r8
	xorl	%r11d, %r11d
	cmpq	%r8, 232(%rdi)
	leaq	(%rsi,%rsi,2), %r10
	movq	(%rdi), %rsi
	movq	176(%rdi,%r10,8), %r10
	sete	%r11b
	incq	%r9
	leaq	(%r11,%r11,2), %r8
	xorl	%r11d, %r11d
	movq	184(%rdi,%r8,8), %r8
	addq	%rcx, %r8
	cmpq	%r9, 240(%rdi)
	sete	%r11b
	leaq	(%r11,%r11,2), %r9
	movl	%r10d, %r11d
	andl	$15, %r11d
	movq	192(%rdi,%r9,8), %rdi
	movq	%r10, %r9
	andq	$-16, %r9
	addq	%rax, %r9
	addq	%rdx, %rdi
	cmpq	$16, %r10
	jb	.LBB0_7
	movabsq	$.LCPI0_0, %rbx
	vpbroadcastd	(%rbx), %ymm0
	movq	%rdx, %rbx
	.p2align	4
.LBB0_2:
	movq	%rcx, %r14
	.p2align	4
.LBB0_3:
	movq	%rax, %r15
	.p2align	4
.LBB0_4:
	vmovdqu	%ymm0, 32(%rsi,%r15,4)
	vmovdqu	%ymm0, (%rsi,%r15,4)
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
	vmovq	%r11, %xmm0
	movabsq	$.LCPI0_1, %r14
	addq	%r10, %rax
	movabsq	$.LCPI0_2, %r15
	movabsq	$.LCPI0_4, %r10
	xorl	%ebx, %ebx
	vpbroadcastq	%xmm0, %ymm3
	vpcmpgtq	(%r14), %ymm3, %ymm4
	movabsq	$.LCPI0_3, %r14
	vpcmpgtq	(%r15), %ymm3, %ymm5
	vpcmpgtq	(%r14), %ymm3, %ymm2
	vpcmpgtq	(%r10), %ymm3, %ymm3
	vextracti128	$1, %ymm5, %xmm6
	vpackssdw	%ymm4, %ymm5, %ymm0
	vmovd	%xmm3, %r11d
	vextracti128	$1, %ymm3, %xmm7
	vpextrd	$2, %xmm3, %r10d
	vpermq	$216, %ymm0, %ymm1
	testl	%r11d, %r11d
	setne	%bl
	xorl	%r11d, %r11d
	cmpl	%ebx, %r10d
	setne	%r11b
	vmovd	%xmm7, %r10d
	xorl	%ebx, %ebx
	cmpl	%r11d, %r10d
	vpextrd	$2, %xmm7, %r10d
	vextracti128	$1, %ymm2, %xmm7
	setne	%bl
	xorl	%r11d, %r11d
	cmpl	%ebx, %r10d
	vmovd	%xmm2, %r10d
	setne	%r11b
	xorl	%ebx, %ebx
	cmpl	%r11d, %r10d
	vpextrd	$2, %xmm2, %r10d
	vpackssdw	%ymm2, %ymm3, %ymm2
	setne	%bl
	xorl	%r11d, %r11d
	vpermq	$216, %ymm2, %ymm3
	cmpl	%ebx, %r10d
	vmovd	%xmm7, %r10d
	setne	%r11b
	xorl	%ebx, %ebx
	cmpl	%r11d, %r10d
	vpextrd	$2, %xmm7, %r10d
	setne	%bl
	xorl	%r11d, %r11d
	cmpl	%ebx, %r10d
	vmovd	%xmm5, %r10d
	setne	%r11b
	xorl	%ebx, %ebx
	vpackssdw	%ymm1, %ymm3, %ymm1
	cmpl	%r11d, %r10d
	vpextrd	$2, %xmm5, %r10d
	vextracti128	$1, %ymm1, %xmm3
	setne	%bl
	xorl	%r11d, %r11d
	cmpl	%ebx, %r10d
	vmovd	%xmm6, %r10d
	setne	%r11b
	xorl	%ebx, %ebx
	cmpl	%r11d, %r10d
	vpextrd	$2, %xmm6, %r10d
	vpacksswb	%xmm3, %xmm1, %xmm1
	setne	%bl
	xorl	%r11d, %r11d
	vpshufd	$216, %xmm1, %xmm1
	cmpl	%ebx, %r10d
	vmovd	%xmm4, %r10d
	setne	%r11b
	xorl	%ebx, %ebx
	cmpl	%r11d, %r10d
	vpextrd	$2, %xmm4, %r10d
	vextracti128	$1, %ymm4, %xmm4
	setne	%bl
	xorl	%r11d, %r11d
	cmpl	%ebx, %r10d
	setne	%r11b
	xorl	%ebx, %ebx
	vmovd	%xmm4, %r10d
	cmpl	%r11d, %r10d
	vpextrd	$2, %xmm4, %r10d
	vpxor	%xmm4, %xmm4, %xmm4
	setne	%bl
	xorl	%r11d, %r11d
	cmpl	%ebx, %r10d
	movabsq	$.LCPI0_5, %r10
	setne	%r11b
	vmovd	%r11d, %xmm3
	vpcmpeqd	%xmm4, %xmm3, %xmm3
	vpbroadcastb	%xmm3, %xmm3
	vpandn	(%r10), %xmm3, %xmm3
	vpmovmskb	%xmm1, %r10d
	vpmovzxbd	%xmm3, %ymm1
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
	vextracti128	$1, %ymm0, %xmm3
	vextracti128	$1, %ymm2, %xmm4
	vpackssdw	%xmm3, %xmm0, %xmm3
	vpackssdw	%xmm4, %xmm2, %xmm4
	vpshufd	$216, %xmm3, %xmm3
	vpshufd	$216, %xmm4, %xmm4
	vpmovzxwd	%xmm3, %ymm3
	vpmovzxwd	%xmm4, %ymm4
	vpslld	$31, %ymm4, %ymm4
	vpslld	$31, %ymm3, %ymm3
	vpmaskmovd	%ymm1, %ymm4, (%rsi,%rbx,4)
	vpmaskmovd	%ymm1, %ymm3, 32(%rsi,%rbx,4)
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
