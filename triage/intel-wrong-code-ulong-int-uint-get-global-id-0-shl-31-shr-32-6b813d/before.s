	.att_syntax
	.file	"1"
	.section	.lrodata.cst32,"aMl",@progbits,32
	.p2align	5, 0x0
.LCPI0_0:
	.long	0
	.long	2147483648
	.long	0
	.long	2147483648
	.long	0
	.long	2147483648
	.long	0
	.long	2147483648
	.section	.ltext,"axl",@progbits
	.globl	k
	.prefalign	4, .Lfunc_end0, nop
	.type	k,@function
k:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	pushq	%r14
	pushq	%rbx
	andq	$-8, %rsp
	movq	(%rdi), %rax
	movq	16(%rdi), %rcx
	movq	176(%rdi), %rdx
	movq	184(%rdi), %r8
	movq	192(%rdi), %r9
	movq	24(%rdi), %r10
	movq	32(%rdi), %r11
	movq	(%rsi), %rbx
	movq	8(%rsi), %r14
	movq	16(%rsi), %rsi
	imulq	%rbx, %rdx
	addq	%rcx, %rdx
	imulq	%r14, %r8
	addq	%r10, %r8
	imulq	%rsi, %r9
	addq	%r11, %r9
	movq	176(%rdi), %rdi
	movq	%rdx, %rcx
	addq	%rdi, %rcx
	movq	%rdi, %r8
	sarq	$3, %r8
	movq	%r8, %r9
	shlq	$3, %r9
	movq	%r9, %rsi
	addq	%rdx, %rsi
	subq	%r9, %rdi
	cmpq	$0, %r8
	je	.LBB0_4
	jmp	.LBB0_2
.LBB0_2:
	vmovd	%edx, %xmm0
	vpbroadcastd	%xmm0, %ymm0
	vpslld	$31, %ymm0, %ymm0
	movabsq	$.LCPI0_0, %r8
	vmovups	(%r8), %ymm1
	vpaddd	%ymm1, %ymm0, %ymm0
	vpmovsxdq	%xmm0, %ymm1
	vextracti128	$1, %ymm0, %xmm0
	vpmovsxdq	%xmm0, %ymm0
	vxorps	%xmm2, %xmm2, %xmm2
	vpsubq	%ymm0, %ymm2, %ymm0
	vpsubq	%ymm1, %ymm2, %ymm1
	vshufps	$221, %ymm0, %ymm1, %ymm0
	vpermq	$216, %ymm0, %ymm0
	vmovdqu	%ymm0, (%rax,%rdx,4)
	addq	$8, %rdx
	cmpq	%rsi, %rdx
	jne	.LBB0_2
	jmp	.LBB0_4
.LBB0_4:
	cmpq	$0, %rdi
	je	.LBB0_8
	jmp	.LBB0_6
.LBB0_6:
	movl	%esi, %edx
	shll	$31, %edx
	movslq	%edx, %rdx
	xorl	%edi, %edi
	subq	%rdx, %rdi
	shrq	$32, %rdi
	movl	%edi, (%rax,%rsi,4)
	addq	$1, %rsi
	cmpq	%rcx, %rsi
	jne	.LBB0_6
	jmp	.LBB0_8
.LBB0_8:
	leaq	-16(%rbp), %rsp
	popq	%rbx
	popq	%r14
	popq	%rbp
	vzeroupper
	retq
.Lfunc_end0:
	.size	k, .Lfunc_end0-k

	.ident	"Intel(R) oneAPI DPC++/C++ Compiler 2026.2.0 (2026.2.0.20261001)"
	.section	".note.GNU-stack","",@progbits
