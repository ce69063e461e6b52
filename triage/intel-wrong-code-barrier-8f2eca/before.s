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
	pushq	%r12
	pushq	%rbx
	andq	$-16, %rsp
	subq	$48, %rsp
	movq	(%rdi), %rbx
	movq	16(%rdi), %rax
	movq	176(%rdi), %r12
	movq	184(%rdi), %rcx
	movq	192(%rdi), %rdx
	movq	24(%rdi), %r8
	movq	32(%rdi), %r9
	movq	(%rsi), %r10
	movq	8(%rsi), %r11
	movq	16(%rsi), %rsi
	imulq	%r10, %r12
	addq	%rax, %r12
	imulq	%r11, %rcx
	addq	%r8, %rcx
	imulq	%rsi, %rdx
	addq	%r9, %rdx
	movq	176(%rdi), %r15
	leaq	24(%rsp), %r14
	movq	$0, (%r14)
	movq	$0, 8(%rsp)
	movl	$4, 16(%rsp)
.LBB2_2:
	movq	%r12, %rdi
	addq	(%r14), %rdi
	movabsq	$_Z13convert_floatm, %rax
	callq	*%rax
	vmovd	%xmm0, %eax
	xorl	$2147483648, %eax
	vmovd	%eax, %xmm0
	vmovss	%xmm0, 20(%rsp)
	movq	(%r14), %rax
	addq	$1, %rax
	movq	%rax, (%r14)
	cmpq	%r15, %rax
	jb	.LBB2_5
	movq	$0, (%r14)
	movq	$0, 8(%rsp)
	movl	$1, 16(%rsp)
	jmp	.LBB2_6
.LBB2_5:
	movq	8(%rsp), %rax
	addq	$0, %rax
	movq	%rax, 8(%rsp)
	jmp	.LBB2_2
.LBB2_6:
	vmovss	20(%rsp), %xmm0
	vmovss	%xmm0, (%rbx)
	movq	(%r14), %rax
	addq	$1, %rax
	movq	%rax, (%r14)
	cmpq	%r15, %rax
	jb	.LBB2_9
	movq	$0, (%r14)
	movq	$0, 8(%rsp)
	movl	$2, 16(%rsp)
	jmp	.LBB2_10
.LBB2_9:
	movq	8(%rsp), %rax
	addq	$0, %rax
	movq	%rax, 8(%rsp)
	jmp	.LBB2_6
.LBB2_10:
	leaq	-32(%rbp), %rsp
	popq	%rbx
	popq	%r12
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
	pushq	%r12
	pushq	%rbx
	andq	$-16, %rsp
	subq	$48, %rsp
	movq	(%rdi), %rbx
	movq	16(%rdi), %rax
	movq	176(%rdi), %r12
	movq	184(%rdi), %rcx
	movq	192(%rdi), %rdx
	movq	24(%rdi), %r8
	movq	32(%rdi), %r9
	movq	(%rsi), %r10
	movq	8(%rsi), %r11
	movq	16(%rsi), %rsi
	imulq	%r10, %r12
	addq	%rax, %r12
	imulq	%r11, %rcx
	addq	%r8, %rcx
	imulq	%rsi, %rdx
	addq	%r9, %rdx
	movq	176(%rdi), %r15
	leaq	24(%rsp), %r14
	movq	$0, (%r14)
	movq	$0, 8(%rsp)
	movl	$5, 16(%rsp)
.LBB3_2:
	movl	(%r14), %eax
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
	vmovd	%xmm0, %eax
	xorl	$2147483648, %eax
	vmovd	%eax, %xmm0
	vmovss	%xmm0, 20(%rsp)
	movq	(%r14), %rax
	addq	$16, %rax
	movq	%rax, (%r14)
	cmpq	%r15, %rax
	jb	.LBB3_5
	movq	$0, (%r14)
	movq	$0, 8(%rsp)
	movl	$0, 16(%rsp)
	jmp	.LBB3_6
.LBB3_5:
	movq	8(%rsp), %rax
	addq	$0, %rax
	movq	%rax, 8(%rsp)
	jmp	.LBB3_2
.LBB3_6:
	vmovss	20(%rsp), %xmm0
	vmovss	%xmm0, (%rbx)
	movq	(%r14), %rax
	addq	$16, %rax
	movq	%rax, (%r14)
	cmpq	%r15, %rax
	jb	.LBB3_9
	movq	$0, (%r14)
	movq	$0, 8(%rsp)
	movl	$3, 16(%rsp)
	jmp	.LBB3_10
.LBB3_9:
	movq	8(%rsp), %rax
	addq	$0, %rax
	movq	%rax, 8(%rsp)
	jmp	.LBB3_6
.LBB3_10:
	leaq	-32(%rbp), %rsp
	popq	%rbx
	popq	%r12
	popq	%r14
	popq	%r15
	popq	%rbp
	vzeroupper
	retq
.Lfunc_end3:
	.size	_ZGVeN16u_k, .Lfunc_end3-_ZGVeN16u_k

	.ident	"Intel(R) oneAPI DPC++/C++ Compiler 2026.2.0 (2026.2.0.20261001)"
	.section	".note.GNU-stack","",@progbits
