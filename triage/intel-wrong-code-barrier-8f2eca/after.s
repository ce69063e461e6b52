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

	.prefalign	4, .Lfunc_end1, nop
	.type	_Z13convert_floatm,@function
_Z13convert_floatm:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	pushq	%r13
	pushq	%r12
	andq	$-16, %rsp
	movabsq	$__ocl_svml_z0_cvtu64tofprtef1, %rax
	callq	*%rax
	leaq	-16(%rbp), %rsp
	popq	%r12
	popq	%r13
	popq	%rbp
	retq
.Lfunc_end1:
	.size	_Z13convert_floatm, .Lfunc_end1-_Z13convert_floatm

	.globl	k
	.prefalign	4, .Lfunc_end2, nop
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
	movq	176(%rdi), %rax
	movq	184(%rdi), %rcx
	movq	192(%rdi), %rdx
	movq	(%rdi), %r8
	movq	%r8, 96(%rbx)
	movq	16(%rdi), %r8
	movq	24(%rdi), %r9
	movq	32(%rdi), %r10
	movq	(%rsi), %r11
	movq	8(%rsi), %r15
	movq	16(%rsi), %rsi
	movq	%rax, %r12
	imulq	%r11, %r12
	addq	%r8, %r12
	movq	%rcx, %r8
	imulq	%r15, %r8
	addq	%r9, %r8
	movq	%rdx, %r8
	imulq	%rsi, %r8
	addq	%r10, %r8
	imulq	%rcx, %rax
	imulq	%rdx, %rax
	shlq	$2, %rax
	xorl	%ecx, %ecx
	testq	%r14, %r14
	cmoveq	%rax, %rcx
	addq	$15, %rcx
	andq	$-16, %rcx
	movq	%rsp, %rax
	subq	%rcx, %rax
	andq	$-128, %rax
	movq	%rax, %rsp
	cmpq	$0, %r14
	cmoveq	%rax, %r14
	movq	176(%rdi), %r15
	leaq	104(%rbx), %r13
	movq	$0, (%r13)
	movq	$0, 80(%rbx)
	movl	$4, 88(%rbx)
.LBB2_2:
	movq	80(%rbx), %rax
	vmovss	(%r14,%rax), %xmm0
	vmovd	%xmm0, %eax
	xorl	$2147483648, %eax
	vmovd	%eax, %xmm0
	vmovss	%xmm0, 92(%rbx)
	movq	(%r13), %rax
	addq	$1, %rax
	movq	%rax, (%r13)
	cmpq	%r15, %rax
	jb	.LBB2_5
	movq	$0, (%r13)
	movq	$0, 80(%rbx)
	movl	$1, 88(%rbx)
	jmp	.LBB2_6
.LBB2_5:
	movq	80(%rbx), %rax
	addq	$4, %rax
	movq	%rax, 80(%rbx)
	jmp	.LBB2_2
.LBB2_6:
	movq	%r12, %rdi
	addq	(%r13), %rdi
	movabsq	$_Z13convert_floatm, %rax
	callq	*%rax
	movq	80(%rbx), %rax
	vmovss	%xmm0, (%r14,%rax)
	vmovss	92(%rbx), %xmm0
	movq	96(%rbx), %rax
	vmovss	%xmm0, (%rax)
	movq	(%r13), %rax
	addq	$1, %rax
	movq	%rax, (%r13)
	cmpq	%r15, %rax
	jb	.LBB2_9
	movq	$0, (%r13)
	movq	$0, 80(%rbx)
	movl	$2, 88(%rbx)
	jmp	.LBB2_10
.LBB2_9:
	movq	80(%rbx), %rax
	addq	$4, %rax
	movq	%rax, 80(%rbx)
	jmp	.LBB2_6
.LBB2_10:
	leaq	-40(%rbp), %rsp
	popq	%rbx
	popq	%r12
	popq	%r13
	popq	%r14
	popq	%r15
	popq	%rbp
	retq
.Lfunc_end2:
	.size	k, .Lfunc_end2-k

	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
.LCPI3_0:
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
	.section	.ltext,"axl",@progbits
	.globl	_ZGVeN16u_k
	.prefalign	4, .Lfunc_end3, nop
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
	movq	176(%rdi), %rax
	movq	184(%rdi), %rcx
	movq	192(%rdi), %rdx
	movq	(%rdi), %r8
	movq	%r8, 96(%rbx)
	movq	16(%rdi), %r8
	movq	24(%rdi), %r9
	movq	32(%rdi), %r10
	movq	(%rsi), %r11
	movq	8(%rsi), %r15
	movq	16(%rsi), %rsi
	movq	%rax, %r12
	imulq	%r11, %r12
	addq	%r8, %r12
	movq	%rcx, %r8
	imulq	%r15, %r8
	addq	%r9, %r8
	movq	%rdx, %r8
	imulq	%rsi, %r8
	addq	%r10, %r8
	addq	$15, %rax
	andq	$-16, %rax
	imulq	%rdx, %rcx
	imulq	%rcx, %rax
	xorl	%ecx, %ecx
	testq	%r14, %r14
	cmoveq	%rax, %rcx
	movq	%rsp, %rax
	subq	%rcx, %rax
	andq	$-128, %rax
	movq	%rax, %rsp
	cmpq	$0, %r14
	cmoveq	%rax, %r14
	movq	176(%rdi), %r15
	leaq	104(%rbx), %r13
	movq	$0, (%r13)
	movq	$0, 80(%rbx)
	movl	$5, 88(%rbx)
.LBB3_2:
	movq	80(%rbx), %rax
	vmovss	(%r14,%rax), %xmm0
	vmovd	%xmm0, %eax
	xorl	$2147483648, %eax
	vmovd	%eax, %xmm0
	vmovss	%xmm0, 92(%rbx)
	movq	(%r13), %rax
	addq	$16, %rax
	movq	%rax, (%r13)
	cmpq	%r15, %rax
	jb	.LBB3_5
	movq	$0, (%r13)
	movq	$0, 80(%rbx)
	movl	$0, 88(%rbx)
	jmp	.LBB3_6
.LBB3_5:
	movq	80(%rbx), %rax
	addq	$4, %rax
	movq	%rax, 80(%rbx)
	jmp	.LBB3_2
.LBB3_6:
	movl	(%r13), %eax
	addl	%r12d, %eax
	vpbroadcastd	%eax, %zmm0
	movabsq	$.LCPI3_0, %rax
	vmovdqu64	(%rax), %zmm1
	vpaddd	%zmm1, %zmm0, %zmm1
	vpmovsxdq	%ymm1, %zmm0
	vextracti64x4	$1, %zmm1, %ymm1
	vpmovsxdq	%ymm1, %zmm1
	movabsq	$_Z15convert_float16Dv16_m, %rax
	callq	*%rax
	vextractf32x4	$3, %zmm0, %xmm0
	vshufps	$255, %xmm0, %xmm0, %xmm0
	movq	80(%rbx), %rax
	vmovss	%xmm0, (%r14,%rax)
	vmovss	92(%rbx), %xmm0
	movq	96(%rbx), %rax
	vmovss	%xmm0, (%rax)
	movq	(%r13), %rax
	addq	$16, %rax
	movq	%rax, (%r13)
	cmpq	%r15, %rax
	jb	.LBB3_9
	movq	$0, (%r13)
	movq	$0, 80(%rbx)
	movl	$3, 88(%rbx)
	jmp	.LBB3_10
.LBB3_9:
	movq	80(%rbx), %rax
	addq	$4, %rax
	movq	%rax, 80(%rbx)
	jmp	.LBB3_6
.LBB3_10:
	leaq	-40(%rbp), %rsp
	popq	%rbx
	popq	%r12
	popq	%r13
	popq	%r14
	popq	%r15
	popq	%rbp
	vzeroupper
	retq
.Lfunc_end3:
	.size	_ZGVeN16u_k, .Lfunc_end3-_ZGVeN16u_k

	.ident	"Intel(R) oneAPI DPC++/C++ Compiler 2026.2.0 (2026.2.0.20261001)"
	.section	".note.GNU-stack","",@progbits
