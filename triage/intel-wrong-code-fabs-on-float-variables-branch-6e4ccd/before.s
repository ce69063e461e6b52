	.att_syntax
	.file	"1"
	.section	.ltext,"axl",@progbits
	.prefalign	4, .Lfunc_end0, nop
	.type	_Z4fabsf,@function
_Z4fabsf:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	andq	$-8, %rsp
	vmovd	%xmm0, %eax
	movabsq	$float_const_signMask, %rcx
	movl	(%rcx), %ecx
	andl	%eax, %ecx
	vmovd	%ecx, %xmm0
	movq	%rbp, %rsp
	popq	%rbp
	retq
.Lfunc_end0:
	.size	_Z4fabsf, .Lfunc_end0-_Z4fabsf

	.section	.lrodata.cst4,"aMl",@progbits,4
	.p2align	2, 0x0
.LCPI1_0:
	.long	0x3d000000
.LCPI1_1:
	.long	0x3f800000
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
	subq	$96, %rsp
	movq	(%rdi), %r14
	movq	8(%rdi), %r12
	movl	16(%rdi), %eax
	movl	%eax, 20(%rsp)
	movl	20(%rdi), %eax
	movl	%eax, 16(%rsp)
	movq	192(%rdi), %r13
	movq	200(%rdi), %rax
	movq	208(%rdi), %rcx
	movq	32(%rdi), %rdx
	movq	40(%rdi), %r8
	movq	48(%rdi), %r9
	movq	(%rsi), %r10
	movq	8(%rsi), %r11
	movq	16(%rsi), %rsi
	imulq	%r10, %r13
	addq	%rdx, %r13
	imulq	%r11, %rax
	addq	%r8, %rax
	imulq	%rsi, %rcx
	addq	%r9, %rcx
	movq	192(%rdi), %rbx
	movq	%r13, %rax
	addq	%rbx, %rax
	movq	%rax, 48(%rsp)
	movq	%rbx, %rax
	sarq	$3, %rax
	movq	%rax, %rcx
	shlq	$3, %rcx
	movq	%rcx, %r15
	addq	%r13, %r15
	subq	%rcx, %rbx
	cmpq	$0, %rax
	je	.LBB1_15
	movq	%r14, 64(%rsp)
	movq	%r12, 56(%rsp)
	jmp	.LBB1_3
.LBB1_3:
	movl	16(%rsp), %eax
	movl	%eax, 28(%rsp)
	movl	20(%rsp), %eax
	movl	%eax, 24(%rsp)
	movq	%r12, 80(%rsp)
	movq	%r14, 72(%rsp)
	movl	28(%rsp), %eax
	movl	24(%rsp), %ecx
	movq	80(%rsp), %rdx
	movq	%rdx, 40(%rsp)
	movq	72(%rsp), %rdx
	movq	%rdx, 32(%rsp)
	cmpl	$0, %eax
	sete	15(%rsp)
	cmpl	$0, %ecx
	sete	14(%rsp)
	xorl	%r14d, %r14d
.LBB1_4:
	movslq	%r14d, %r12
	addq	%r13, %r12
	movl	%r13d, %eax
	addl	%r14d, %eax
	movq	32(%rsp), %rcx
	vmovss	(%rcx,%r12,4), %xmm0
	movabsq	$.LCPI1_0, %rcx
	vmovss	(%rcx), %xmm1
	vucomiss	%xmm1, %xmm0
	jne	.LBB1_5
	jp	.LBB1_5
	jmp	.LBB1_8
.LBB1_5:
	vpxor	%xmm0, %xmm0, %xmm0
	testb	$1, 14(%rsp)
	jne	.LBB1_6
	jmp	.LBB1_7
.LBB1_6:
	movabsq	$_Z4fabsf, %rax
	vpxor	%xmm0, %xmm0, %xmm0
	callq	*%rax
.LBB1_7:
	movabsq	$_Z4fabsf, %rax
	callq	*%rax
	movl	$1, %eax
	jmp	.LBB1_12
.LBB1_8:
	testb	$1, 15(%rsp)
	jne	.LBB1_10
	jmp	.LBB1_9
.LBB1_9:
	vcvtusi2ss	%eax, %xmm0, %xmm0
	jmp	.LBB1_11
.LBB1_10:
	movabsq	$_Z4fabsf, %rax
	vpxor	%xmm0, %xmm0, %xmm0
	callq	*%rax
.LBB1_11:
	movabsq	$.LCPI1_1, %rax
	vmovss	(%rax), %xmm1
	vcmpltss	%xmm1, %xmm0, %k1
	vmovss	%xmm1, %xmm0, %xmm0 {%k1} {z}
	movl	$288, %eax
.LBB1_12:
	addq	%r12, %rax
	movabsq	$4294967295, %rcx
	andq	%rcx, %rax
	movq	40(%rsp), %rcx
	vmovss	%xmm0, (%rcx,%rax,4)
	addl	$1, %r14d
	cmpl	$8, %r14d
	jb	.LBB1_4
	addq	$8, %r13
	cmpq	%r15, %r13
	movq	64(%rsp), %r14
	movq	56(%rsp), %r12
	jne	.LBB1_3
	jmp	.LBB1_15
.LBB1_15:
	cmpq	$0, %rbx
	je	.LBB1_27
	movq	48(%rsp), %rbx
	jmp	.LBB1_17
.LBB1_17:
	vmovss	(%r14,%r15,4), %xmm0
	movabsq	$.LCPI1_0, %rax
	vmovss	(%rax), %xmm1
	vucomiss	%xmm1, %xmm0
	jne	.LBB1_18
	jp	.LBB1_18
	jmp	.LBB1_21
.LBB1_18:
	vpxor	%xmm0, %xmm0, %xmm0
	cmpl	$0, 20(%rsp)
	jne	.LBB1_20
	movabsq	$_Z4fabsf, %rax
	vpxor	%xmm0, %xmm0, %xmm0
	callq	*%rax
.LBB1_20:
	movabsq	$_Z4fabsf, %rax
	callq	*%rax
	movl	$1, %eax
	jmp	.LBB1_25
.LBB1_21:
	cmpl	$0, 16(%rsp)
	je	.LBB1_23
	vcvtusi2ss	%r15d, %xmm0, %xmm0
	jmp	.LBB1_24
.LBB1_23:
	movabsq	$_Z4fabsf, %rax
	vpxor	%xmm0, %xmm0, %xmm0
	callq	*%rax
.LBB1_24:
	movabsq	$.LCPI1_1, %rax
	vmovss	(%rax), %xmm1
	vcmpltss	%xmm1, %xmm0, %k1
	vmovss	%xmm1, %xmm0, %xmm0 {%k1} {z}
	movl	$288, %eax
.LBB1_25:
	addq	%r15, %rax
	movabsq	$4294967295, %rcx
	andq	%rcx, %rax
	vmovss	%xmm0, (%r12,%rax,4)
	addq	$1, %r15
	cmpq	%rbx, %r15
	jne	.LBB1_17
	jmp	.LBB1_27
.LBB1_27:
	jmp	.LBB1_28
.LBB1_28:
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

	.type	float_const_signMask,@object
	.section	.lrodata,"al",@progbits
	.globl	float_const_signMask
	.p2align	2, 0x0
float_const_signMask:
	.long	2147483647
	.size	float_const_signMask, 4

	.ident	"Intel(R) oneAPI DPC++/C++ Compiler 2026.2.0 (2026.2.0.20261001)"
	.section	".note.GNU-stack","",@progbits
