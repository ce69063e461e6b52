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
	movq	%rsi, %rax
	movq	24(%rax), %r14
	movq	(%rdi), %rcx
	movq	176(%rdi), %r10
	movq	%r10, %r15
	imulq	(%rax), %r15
	addq	16(%rdi), %r15
	movq	%r10, %rax
	imulq	184(%rdi), %rax
	imulq	192(%rdi), %rax
	shlq	$2, %rax
	xorl	%edx, %edx
	testq	%r14, %r14
	cmoveq	%rax, %rdx
	addq	$15, %rdx
	andq	$-16, %rdx
	movq	%rsp, %rax
	subq	%rdx, %rax
	andq	$-128, %rax
	testq	%r14, %r14
	movq	%rax, %rsp
	cmoveq	%rax, %r14
	movl	$1, %eax
.LBB0_1:
	movq	%rax, %rdx
	subq	%r10, %rdx
	jb	.LBB0_3
	jmp	.LBB0_2
.LBB0_2:
	movl	$-2147483648, %edx
	xorl	-4(%r14,%rax,4), %edx
	movl	%edx, (%rcx)
	xorl	%esi, %esi
	movq	%r10, 120(%rbx)
	jmp	.LBB0_4
.LBB0_3:
	incq	%rax
	jmp	.LBB0_1
.LBB0_4:
	movq	%r15, %rdi
	addq	%rsi, %rdi
	movabsq	$__ocl_svml_z0_cvtu64tofprtef1, %rax
	callq	*%rax
	movq	120(%rbx), %r10
	vmovss	%xmm0, (%r14,%rsi,4)
	incq	%rsi
	movq	%rsi, %rax
	subq	%r10, %rax
	jb	.LBB0_4
	jmp	.LBB0_5
.LBB0_5:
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
	subq	$128, %rsp
	movq	%rsp, %rbx
	movq	(%rsi), %rdx
	movq	24(%rsi), %rsi
	movq	176(%rdi), %r14
	movq	184(%rdi), %r8
	movq	192(%rdi), %r9
	movq	(%rdi), %rax
	movq	16(%rdi), %rdi
	movq	%r14, %rcx
	imulq	%rdx, %rcx
	addq	%rdi, %rcx
	movq	%r14, %rdx
	addq	$15, %rdx
	andq	$-16, %rdx
	imulq	%r9, %r8
	imulq	%r8, %rdx
	xorl	%edi, %edi
	testq	%rsi, %rsi
	cmoveq	%rdx, %rdi
	movq	%rsp, %rdx
	subq	%rdi, %rdx
	andq	$-128, %rdx
	movq	%rdx, %rsp
	cmpq	$0, %rsi
	cmoveq	%rdx, %rsi
	movl	$16, %edi
	movq	%rsi, %rdx
.LBB1_1:
	cmpq	%r14, %rdi
	jb	.LBB1_3
	movl	(%rdx), %edx
	addl	$-2147483648, %edx
	movl	%edx, (%rax)
	vpbroadcastd	%ecx, %zmm0
	movabsq	$.LCPI1_0, %rax
	vmovdqu64	(%rax), %zmm1
	vpaddd	%zmm1, %zmm0, %zmm0
	vextracti64x4	$1, %zmm0, %ymm1
	vpmovsxdq	%ymm1, %zmm16
	vpmovsxdq	%ymm0, %zmm17
	movl	$16, %r15d
	jmp	.LBB1_4
.LBB1_3:
	addq	$16, %rdi
	addq	$4, %rdx
	jmp	.LBB1_1
.LBB1_4:
	movabsq	$__ocl_svml_z0_cvtu64tofprtef16, %rax
	vmovaps	%zmm17, %zmm0
	vmovaps	%zmm16, %zmm1
	callq	*%rax
	vextractf32x4	$3, %zmm0, %xmm0
	vshufps	$255, %xmm0, %xmm0, %xmm0
	vmovss	%xmm0, (%rsi)
	cmpq	%r14, %r15
	jae	.LBB1_6
	movabsq	$.LCPI1_1, %rax
	vpbroadcastq	(%rax), %zmm0
	vpaddq	%zmm0, %zmm16, %zmm16
	vpaddq	%zmm0, %zmm17, %zmm17
	addq	$16, %r15
	addq	$4, %rsi
	jmp	.LBB1_4
.LBB1_6:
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
