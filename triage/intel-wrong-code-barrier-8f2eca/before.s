	.att_syntax
	.file	"1"
	.section	.ltext,"axl",@progbits
	.prefalign	4, .Lfunc_end0, nop
	.type	_Z15convert_float16Dv16_m,@function
_Z15convert_float16Dv16_m:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	pushq	%r13
	pushq	%r12
	andq	$-16, %rsp
	movabsq	$__ocl_svml_z0_cvtu64tofprtef16, %rax
	callq	*%rax
	leaq	-16(%rbp), %rsp
	popq	%r12
	popq	%r13
	popq	%rbp
	retq
.Lfunc_end0:
	.size	_Z15convert_float16Dv16_m, .Lfunc_end0-_Z15convert_float16Dv16_m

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
	andq	$-128, %rsp
	subq	$256, %rsp
	movq	%rsp, %rbx
	movq	24(%rsi), %r14
	movq	176(%rdi), %rcx
	movq	184(%rdi), %rdx
	movq	192(%rdi), %r8
	movq	(%rdi), %rax
	movq	16(%rdi), %r9
	movq	24(%rdi), %r10
	movq	32(%rdi), %r11
	movq	(%rsi), %r15
	movq	8(%rsi), %r12
	movq	16(%rsi), %rsi
	movq	%rcx, %r13
	imulq	%r15, %r13
	addq	%r9, %r13
	movq	%r13, 96(%rbx)
	movq	%rdx, %r9
	imulq	%r12, %r9
	addq	%r10, %r9
	movq	%r8, %r9
	imulq	%rsi, %r9
	addq	%r11, %r9
	imulq	%rdx, %rcx
	imulq	%r8, %rcx
	shlq	$2, %rcx
	xorl	%edx, %edx
	testq	%r14, %r14
	cmoveq	%rcx, %rdx
	addq	$15, %rdx
	andq	$-16, %rdx
	movq	%rsp, %rcx
	subq	%rdx, %rcx
	andq	$-128, %rcx
	movq	%rcx, %rsp
	cmpq	$0, %r14
	cmoveq	%rcx, %r14
	movq	176(%rdi), %rdi
	leaq	104(%rbx), %rsi
	movq	$0, (%rsi)
	movq	(%rsi), %rcx
	xorl	%edx, %edx
.LBB1_2:
	vmovss	(%r14,%rdx), %xmm0
	addq	$1, %rcx
	cmpq	%rdi, %rcx
	jb	.LBB1_5
	movq	%rdi, 88(%rbx)
	movq	%rcx, (%rsi)
	vmovd	%xmm0, %ecx
	xorl	$2147483648, %ecx
	vmovd	%ecx, %xmm0
	movq	$0, (%rsi)
	vmovss	%xmm0, (%rax)
	movq	(%rsi), %rsi
	xorl	%r15d, %r15d
	jmp	.LBB1_6
.LBB1_5:
	addq	$4, %rdx
	jmp	.LBB1_2
.LBB1_6:
	movq	%rsi, %rdi
	addq	96(%rbx), %rdi
	movabsq	$__ocl_svml_z0_cvtu64tofprtef1, %rax
	callq	*%rax
	vmovss	%xmm0, (%r14,%r15)
	addq	$1, %rsi
	cmpq	88(%rbx), %rsi
	jb	.LBB1_9
	leaq	104(%rbx), %rax
	movq	%rsi, (%rax)
	movq	$0, (%rax)
	jmp	.LBB1_10
.LBB1_9:
	addq	$4, %r15
	jmp	.LBB1_6
.LBB1_10:
	leaq	-40(%rbp), %rsp
	popq	%rbx
	popq	%r12
	popq	%r13
	popq	%r14
	popq	%r15
	popq	%rbp
	retq
.Lfunc_end1:
	.size	k, .Lfunc_end1-k

	.section	.lrodata.cst4,"aMl",@progbits,4
	.p2align	2, 0x0
.LCPI2_0:
	.long	0x80000000
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
.LCPI2_1:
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
.LCPI2_2:
	.quad	16
	.section	.ltext,"axl",@progbits
	.globl	_ZGVeN16u_k
	.prefalign	4, .Lfunc_end2, nop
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
	subq	$384, %rsp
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
	movq	176(%rdi), %r12
	leaq	104(%rbx), %rdi
	movq	$0, (%rdi)
	movq	(%rdi), %rdx
	xorl	%esi, %esi
.LBB2_2:
	vmovss	(%r14,%rsi), %xmm0
	addq	$16, %rdx
	cmpq	%r12, %rdx
	jb	.LBB2_5
	movq	%rdx, (%rdi)
	movabsq	$.LCPI2_0, %rdx
	vpbroadcastd	(%rdx), %xmm1
	vpxor	%xmm1, %xmm0, %xmm0
	movq	$0, (%rdi)
	vmovss	%xmm0, (%rax)
	movq	(%rdi), %r13
	movl	%r13d, %eax
	addl	%ecx, %eax
	vpbroadcastd	%eax, %zmm0
	movabsq	$.LCPI2_1, %rax
	vmovdqu64	(%rax), %zmm1
	vpaddd	%zmm1, %zmm0, %zmm0
	vextracti64x4	$1, %zmm0, %ymm1
	vpmovsxdq	%ymm1, %zmm1
	vpmovsxdq	%ymm0, %zmm0
	xorl	%r15d, %r15d
	jmp	.LBB2_6
.LBB2_5:
	addq	$4, %rsi
	jmp	.LBB2_2
.LBB2_6:
	movabsq	$_Z15convert_float16Dv16_m, %rax
	vmovups	%zmm0, 128(%rbx)
	vmovups	%zmm1, 192(%rbx)
	callq	*%rax
	vextractf32x4	$3, %zmm0, %xmm0
	vshufps	$255, %xmm0, %xmm0, %xmm0
	vmovss	%xmm0, (%r14,%r15)
	addq	$16, %r13
	cmpq	%r12, %r13
	jb	.LBB2_9
	leaq	104(%rbx), %rax
	movq	%r13, (%rax)
	movq	$0, (%rax)
	jmp	.LBB2_10
.LBB2_9:
	addq	$4, %r15
	movabsq	$.LCPI2_2, %rax
	vpbroadcastq	(%rax), %zmm0
	vmovups	192(%rbx), %zmm1
	vpaddq	%zmm0, %zmm1, %zmm1
	vmovups	128(%rbx), %zmm2
	vpaddq	%zmm0, %zmm2, %zmm2
	vmovaps	%zmm2, %zmm0
	jmp	.LBB2_6
.LBB2_10:
	leaq	-40(%rbp), %rsp
	popq	%rbx
	popq	%r12
	popq	%r13
	popq	%r14
	popq	%r15
	popq	%rbp
	vzeroupper
	retq
.Lfunc_end2:
	.size	_ZGVeN16u_k, .Lfunc_end2-_ZGVeN16u_k

	.ident	"Intel(R) oneAPI DPC++/C++ Compiler 2026.2.0 (2026.2.0.20261001)"
	.section	".note.GNU-stack","",@progbits
