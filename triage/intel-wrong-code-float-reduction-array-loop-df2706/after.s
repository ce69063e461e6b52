	.att_syntax
	.file	"1"
	.section	.lrodata.cst32,"aMl",@progbits,32
	.p2align	5, 0x0
.LCPI0_0:
	.quad	4
	.quad	5
	.quad	6
	.quad	7
.LCPI0_1:
	.quad	0
	.quad	1
	.quad	2
	.quad	3
	.section	.lrodata.cst4,"aMl",@progbits,4
	.p2align	2, 0x0
.LCPI0_2:
	.long	0x80000000
	.section	.lrodata.cst8,"aMl",@progbits,8
	.p2align	3, 0x0
.LCPI0_3:
	.quad	8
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
	andq	$-16, %rsp
	subq	$272, %rsp
	movq	(%rdi), %rbx
	movl	8(%rdi), %r14d
	movq	16(%rdi), %rsi
	leaq	8(%rsp), %rdi
	movabsq	$memcpy, %rax
	movl	$264, %edx
	callq	*%rax
	vxorps	%xmm0, %xmm0, %xmm0
	cmpl	$0, %r14d
	je	.LBB0_18
	movl	%r14d, %eax
	jmp	.LBB0_4
.LBB0_4:
	movabsq	$4294967288, %rcx
	movq	%rax, %rsi
	andq	%rcx, %rsi
	vxorps	%xmm0, %xmm0, %xmm0
	xorl	%edx, %edx
	cmpq	%rsi, %rdx
	je	.LBB0_11
	jmp	.LBB0_6
.LBB0_6:
	movabsq	$.LCPI0_0, %rcx
	vmovups	(%rcx), %ymm1
	movabsq	$.LCPI0_1, %rcx
	vmovups	(%rcx), %ymm2
	movabsq	$.LCPI0_2, %rcx
	vbroadcastss	(%rcx), %ymm0
	movl	%eax, %ecx
	andl	$-8, %ecx
	xorl	%edx, %edx
	jmp	.LBB0_7
.LBB0_7:
	vmovups	8(%rsp,%rdx,4), %ymm3
	vaddps	%ymm3, %ymm0, %ymm0
	movabsq	$.LCPI0_3, %rsi
	vpbroadcastq	(%rsi), %ymm3
	vpaddq	%ymm3, %ymm1, %ymm1
	vpaddq	%ymm3, %ymm2, %ymm2
	addq	$8, %rdx
	movq	%rdx, %rsi
	subq	%rcx, %rsi
	jb	.LBB0_7
	jmp	.LBB0_8
.LBB0_8:
	vxorps	%xmm1, %xmm1, %xmm1
	vaddss	%xmm1, %xmm0, %xmm1
	vmovshdup	%xmm0, %xmm2
	vaddss	%xmm2, %xmm1, %xmm1
	vshufpd	$1, %xmm0, %xmm0, %xmm2
	vaddss	%xmm2, %xmm1, %xmm1
	vshufps	$255, %xmm0, %xmm0, %xmm2
	vaddss	%xmm2, %xmm1, %xmm1
	vextractf128	$1, %ymm0, %xmm0
	vaddss	%xmm0, %xmm1, %xmm1
	vmovshdup	%xmm0, %xmm2
	vaddss	%xmm2, %xmm1, %xmm1
	vshufpd	$1, %xmm0, %xmm0, %xmm2
	vaddss	%xmm2, %xmm1, %xmm1
	vshufps	$255, %xmm0, %xmm0, %xmm0
	vaddss	%xmm0, %xmm1, %xmm0
	movq	%rcx, %rdx
	shlq	$0, %rdx
	addq	$0, %rdx
	jmp	.LBB0_10
.LBB0_10:
	cmpq	%rcx, %rax
	je	.LBB0_14
.LBB0_11:
	jmp	.LBB0_15
.LBB0_13:
	jmp	.LBB0_14
.LBB0_14:
	jmp	.LBB0_16
.LBB0_15:
	vaddss	8(%rsp,%rdx,4), %xmm0, %xmm0
	addq	$1, %rdx
	cmpq	%rax, %rdx
	je	.LBB0_13
	jmp	.LBB0_15
.LBB0_16:
.LBB0_18:
	vmovss	%xmm0, (%rbx)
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
