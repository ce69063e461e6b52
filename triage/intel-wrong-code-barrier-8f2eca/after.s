	.att_syntax
	.file	"1"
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
	andq	$-128, %rsp
	subq	$256, %rsp
	movq	%rsp, %rbx
	movq	24(%rsi), %r12
	movq	176(%rdi), %rcx
	movq	184(%rdi), %rdx
	movq	192(%rdi), %r8
	movq	(%rdi), %rax
	movq	16(%rdi), %r9
	movq	24(%rdi), %r10
	movq	32(%rdi), %r11
	movq	(%rsi), %r14
	movq	8(%rsi), %r15
	movq	16(%rsi), %rsi
	movq	%rcx, %r13
	imulq	%r14, %r13
	addq	%r9, %r13
	movq	%rdx, %r9
	imulq	%r15, %r9
	addq	%r10, %r9
	movq	%r8, %r9
	imulq	%rsi, %r9
	addq	%r11, %r9
	imulq	%rdx, %rcx
	imulq	%r8, %rcx
	shlq	$2, %rcx
	xorl	%edx, %edx
	testq	%r12, %r12
	cmoveq	%rcx, %rdx
	addq	$15, %rdx
	andq	$-16, %rdx
	movq	%rsp, %rcx
	subq	%rdx, %rcx
	andq	$-128, %rcx
	movq	%rcx, %rsp
	cmpq	$0, %r12
	cmoveq	%rcx, %r12
	movq	176(%rdi), %rsi
	xorl	%ecx, %ecx
	xorl	%edx, %edx
.LBB0_1:
	addq	$1, %rcx
	cmpq	%rsi, %rcx
	jb	.LBB0_3
	movq	%rsi, 120(%rbx)
	vmovss	(%r12,%rdx), %xmm0
	vmovd	%xmm0, %ecx
	xorl	$2147483648, %ecx
	vmovd	%ecx, %xmm0
	vmovss	%xmm0, (%rax)
	xorl	%esi, %esi
	movq	$0, 112(%rbx)
	movq	%r12, %r15
	jmp	.LBB0_4
.LBB0_3:
	addq	$4, %rdx
	jmp	.LBB0_1
.LBB0_4:
	movq	%rsi, %rdi
	movq	%r13, %r14
	addq	%r13, %rdi
	movabsq	$__ocl_svml_z0_cvtu64tofprtef1, %rax
	callq	*%rax
	movq	112(%rbx), %rax
	vmovss	%xmm0, (%r15,%rax)
	addq	$1, %rsi
	cmpq	120(%rbx), %rsi
	jae	.LBB0_6
	addq	$4, %rax
	movq	%rax, 112(%rbx)
	movq	%r14, %r13
	jmp	.LBB0_4
.LBB0_6:
	leaq	-40(%rbp), %rsp
	popq	%rbx
	popq	%r12
	popq	%r13
	popq	%r14
	popq	%r15
	popq	%rbp
	retq
.Lfunc_end0:
	.size	k, .Lfunc_end0-k

	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
.LCPI1_0:
	.long	0
	.long	1
	.long	2
	.long	3
	.long	4
	.long	5
	.long	6
	.long	7
	.long	8
	.long	9
	.long	10
	.long	11
	.long	12
	.long	13
	.long	14
	.long	15
	.section	.lrodata.cst8,"aMl",@progbits,8
	.p2align	3, 0x0
.LCPI1_1:
	.quad	16
	.section	.ltext,"axl",@progbits
	.globl	_ZGVeN16u_k
	.prefalign	4, .Lfunc_end1, nop
	.type	_ZGVeN16u_k,@function
_ZGVeN16u_k:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	pushq	%r15
	pushq	%r14
	pushq	%r13
	pushq	%r12
	pushq	%rbx
	andq	$-128, %rsp
	subq	$256, %rsp
	movq	%rsp, %rbx
	movq	24(%rsi), %r14
	movq	176(%rdi), %rdx
	movq	184(%rdi), %r8
	movq	192(%rdi), %r9
	movq	(%rdi), %rax
	movq	16(%rdi), %r10
	movq	24(%rdi), %r11
	movq	32(%rdi), %r15
	movq	(%rsi), %r12
	movq	8(%rsi), %r13
	movq	16(%rsi), %rsi
	movq	%rdx, %rcx
	imulq	%r12, %rcx
	addq	%r10, %rcx
	movq	%r8, %r10
	imulq	%r13, %r10
	addq	%r11, %r10
	movq	%r9, %r10
	imulq	%rsi, %r10
	addq	%r15, %r10
	addq	$15, %rdx
	andq	$-16, %rdx
	imulq	%r9, %r8
	imulq	%r8, %rdx
	xorl	%esi, %esi
	testq	%r14, %r14
	cmoveq	%rdx, %rsi
	movq	%rsp, %rdx
	subq	%rsi, %rdx
	andq	$-128, %rdx
	movq	%rdx, %rsp
	cmpq	$0, %r14
	cmoveq	%rdx, %r14
	movq	176(%rdi), %rdi
	xorl	%edx, %edx
	xorl	%esi, %esi
	jmp	.LBB1_2
.LBB1_2:
	addq	$16, %rdx
	cmpq	%rdi, %rdx
	jb	.LBB1_5
	movq	%rdi, 120(%rbx)
	movl	(%r14,%rsi), %edx
	addl	$-2147483648, %edx
	movl	%edx, (%rax)
	vpbroadcastd	%ecx, %zmm0
	movabsq	$.LCPI1_0, %rax
	vmovdqu64	(%rax), %zmm1
	vpaddd	%zmm1, %zmm0, %zmm0
	vextracti64x4	$1, %zmm0, %ymm1
	vpmovsxdq	%ymm1, %zmm16
	vpmovsxdq	%ymm0, %zmm17
	xorl	%r15d, %r15d
	xorl	%esi, %esi
	jmp	.LBB1_6
.LBB1_5:
	addq	$4, %rsi
	jmp	.LBB1_2
.LBB1_6:
	movabsq	$__ocl_svml_z0_cvtu64tofprtef16, %rax
	vmovaps	%zmm17, %zmm0
	vmovaps	%zmm16, %zmm1
	callq	*%rax
	vextractf32x4	$3, %zmm0, %xmm0
	vshufps	$255, %xmm0, %xmm0, %xmm0
	vmovss	%xmm0, (%r14,%rsi)
	addq	$16, %r15
	cmpq	120(%rbx), %r15
	jb	.LBB1_9
	jmp	.LBB1_10
.LBB1_9:
	addq	$4, %rsi
	movabsq	$.LCPI1_1, %rax
	vpbroadcastq	(%rax), %zmm0
	vpaddq	%zmm0, %zmm16, %zmm16
	vpaddq	%zmm0, %zmm17, %zmm17
	jmp	.LBB1_6
.LBB1_10:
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
	.size	_ZGVeN16u_k, .Lfunc_end1-_ZGVeN16u_k

	.ident	"Intel(R) oneAPI DPC++/C++ Compiler 2026.2.0 (2026.2.0.20261001)"
	.section	".note.GNU-stack","",@progbits
