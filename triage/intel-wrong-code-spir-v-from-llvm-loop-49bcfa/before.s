	.att_syntax
	.file	""
	.section	.ltext,"axl",@progbits
	.globl	k
	.prefalign	4, .Lfunc_end0, nop
	.type	k,@function
k:
	endbr64
	pushq	%rbp
	pushq	%r15
	pushq	%r14
	pushq	%r13
	pushq	%r12
	pushq	%rbx
	movl	(%rdi), %ebp
	movq	8(%rdi), %r13
	movq	16(%rdi), %r15
	vmovsd	24(%rdi), %xmm0
	movq	200(%rdi), %r8
	movq	208(%rdi), %rcx
	movq	216(%rdi), %rdx
	movq	40(%rdi), %r9
	movq	48(%rdi), %r10
	movq	56(%rdi), %r11
	movq	(%rsi), %rbx
	movq	8(%rsi), %r14
	movq	16(%rsi), %rsi
	imulq	%rbx, %r8
	addq	%r9, %r8
	imulq	%r14, %rcx
	addq	%r10, %rcx
	imulq	%rsi, %rdx
	addq	%r11, %rdx
	movq	200(%rdi), %r9
	movq	%r8, %r10
	addq	%r9, %r10
	movq	%r9, %rcx
	sarq	$4, %rcx
	movq	%rcx, %rdx
	shlq	$4, %rdx
	movq	%rdx, %rdi
	addq	%r8, %rdi
	subq	%rdx, %r9
	cmpq	$0, %rcx
	je	.LBB0_16
	movq	%r15, -64(%rsp)
	jmp	.LBB0_3
.LBB0_3:
	vmovsd	%xmm0, -8(%rsp)
	movq	%r15, -16(%rsp)
	movq	%r13, -24(%rsp)
	movl	%ebp, -68(%rsp)
	vmovsd	-8(%rsp), %xmm1
	movq	-16(%rsp), %rsi
	movq	-24(%rsp), %r11
	movl	-68(%rsp), %ebx
	cmpl	$0, %ebx
	sete	%r14b
	movl	%ebx, %eax
	andl	$7, %eax
	movl	%eax, -76(%rsp)
	cmpl	$0, %eax
	sete	-82(%rsp)
	movl	%ebx, %eax
	andl	$-8, %eax
	movl	%eax, -80(%rsp)
	cmpl	$8, %ebx
	setb	-83(%rsp)
	xorl	%ecx, %ecx
.LBB0_4:
	movl	%r8d, %edx
	addl	%ecx, %edx
	movslq	%edx, %rdx
	vpxor	%xmm2, %xmm2, %xmm2
	testb	$1, %r14b
	je	.LBB0_5
	jmp	.LBB0_13
.LBB0_5:
	vpxor	%xmm2, %xmm2, %xmm2
	testb	$1, -82(%rsp)
	je	.LBB0_6
	movl	%ebx, %r12d
	jmp	.LBB0_9
.LBB0_6:
	vpxor	%xmm2, %xmm2, %xmm2
	movl	-76(%rsp), %r15d
	jmp	.LBB0_7
.LBB0_7:
	vpxor	%xmm3, %xmm3, %xmm3
	vaddsd	%xmm3, %xmm2, %xmm3
	addq	$1, %rdx
	vsubsd	%xmm1, %xmm2, %xmm2
	vmovq	%xmm3, %r12
	addq	%r12, %rdx
	addl	$-1, %r15d
	cmpl	$0, %r15d
	jne	.LBB0_7
	movl	-80(%rsp), %r12d
	movq	-64(%rsp), %r15
	jmp	.LBB0_9
.LBB0_9:
	testb	$1, -83(%rsp)
	jne	.LBB0_13
	movb	%r14b, -81(%rsp)
	movq	%r11, -56(%rsp)
	movq	%rsi, -48(%rsp)
	movq	%r10, -40(%rsp)
	movq	%r13, -32(%rsp)
	movl	%ebp, -72(%rsp)
	jmp	.LBB0_11
.LBB0_11:
	vpxor	%xmm3, %xmm3, %xmm3
	vaddsd	%xmm3, %xmm2, %xmm3
	vsubsd	%xmm1, %xmm2, %xmm2
	vmovq	%xmm3, %r15
	vpxor	%xmm3, %xmm3, %xmm3
	vaddsd	%xmm3, %xmm2, %xmm3
	vsubsd	%xmm1, %xmm2, %xmm2
	vmovq	%xmm3, %r13
	vpxor	%xmm3, %xmm3, %xmm3
	vaddsd	%xmm3, %xmm2, %xmm3
	vsubsd	%xmm1, %xmm2, %xmm2
	vmovq	%xmm3, %rax
	vpxor	%xmm3, %xmm3, %xmm3
	vaddsd	%xmm3, %xmm2, %xmm3
	vsubsd	%xmm1, %xmm2, %xmm2
	vmovq	%xmm3, %r10
	vpxor	%xmm3, %xmm3, %xmm3
	vaddsd	%xmm3, %xmm2, %xmm3
	vsubsd	%xmm1, %xmm2, %xmm2
	vmovq	%xmm3, %r11
	vpxor	%xmm3, %xmm3, %xmm3
	vaddsd	%xmm3, %xmm2, %xmm3
	vsubsd	%xmm1, %xmm2, %xmm2
	vmovq	%xmm3, %rbp
	vpxor	%xmm3, %xmm3, %xmm3
	vaddsd	%xmm3, %xmm2, %xmm3
	vsubsd	%xmm1, %xmm2, %xmm2
	vmovq	%xmm3, %rsi
	vpxor	%xmm3, %xmm3, %xmm3
	vaddsd	%xmm3, %xmm2, %xmm3
	vsubsd	%xmm1, %xmm2, %xmm2
	vmovq	%xmm3, %r14
	addq	$8, %rdx
	addq	%r15, %rdx
	addq	%r13, %rdx
	addq	%rax, %rdx
	addq	%r10, %rdx
	addq	%r11, %rdx
	addq	%rbp, %rdx
	addq	%rsi, %rdx
	addq	%r14, %rdx
	addl	$-8, %r12d
	cmpl	$0, %r12d
	jne	.LBB0_11
	movl	-72(%rsp), %ebp
	movq	-32(%rsp), %r13
	movq	-64(%rsp), %r15
	movq	-40(%rsp), %r10
	movq	-48(%rsp), %rsi
	movq	-56(%rsp), %r11
	movb	-81(%rsp), %r14b
	jmp	.LBB0_13
.LBB0_13:
	vmovsd	%xmm2, (%r11)
	movabsq	$4294967295, %rax
	andq	%rax, %rdx
	movq	%rdx, (%rsi)
	addl	$1, %ecx
	cmpl	$16, %ecx
	jb	.LBB0_4
	addq	$16, %r8
	cmpq	%rdi, %r8
	jne	.LBB0_3
	jmp	.LBB0_16
.LBB0_16:
	cmpq	$0, %r9
	je	.LBB0_29
	jmp	.LBB0_18
.LBB0_18:
	vpxor	%xmm1, %xmm1, %xmm1
	cmpl	$0, %ebp
	movq	%rdi, %rcx
	je	.LBB0_27
	movl	%ebp, %esi
	andl	$7, %esi
	vpxor	%xmm1, %xmm1, %xmm1
	cmpl	$0, %esi
	movl	%ebp, %edx
	movq	%rdi, %rcx
	je	.LBB0_23
	vpxor	%xmm1, %xmm1, %xmm1
	movq	%rdi, %rcx
	jmp	.LBB0_21
.LBB0_21:
	vpxor	%xmm2, %xmm2, %xmm2
	vaddsd	%xmm2, %xmm1, %xmm2
	addq	$1, %rcx
	vsubsd	%xmm0, %xmm1, %xmm1
	vmovq	%xmm2, %rax
	addq	%rax, %rcx
	addl	$-1, %esi
	cmpl	$0, %esi
	jne	.LBB0_21
	movl	%ebp, %edx
	andl	$-8, %edx
.LBB0_23:
	cmpl	$8, %ebp
	jb	.LBB0_27
	movq	%r10, %r12
	jmp	.LBB0_25
.LBB0_25:
	vpxor	%xmm2, %xmm2, %xmm2
	vaddsd	%xmm2, %xmm1, %xmm2
	vsubsd	%xmm0, %xmm1, %xmm1
	vmovq	%xmm2, %rsi
	vpxor	%xmm2, %xmm2, %xmm2
	vaddsd	%xmm2, %xmm1, %xmm2
	vsubsd	%xmm0, %xmm1, %xmm1
	vmovq	%xmm2, %rax
	vpxor	%xmm2, %xmm2, %xmm2
	vaddsd	%xmm2, %xmm1, %xmm2
	vsubsd	%xmm0, %xmm1, %xmm1
	vmovq	%xmm2, %r8
	vpxor	%xmm2, %xmm2, %xmm2
	vaddsd	%xmm2, %xmm1, %xmm2
	vsubsd	%xmm0, %xmm1, %xmm1
	vmovq	%xmm2, %r9
	vpxor	%xmm2, %xmm2, %xmm2
	vaddsd	%xmm2, %xmm1, %xmm2
	vsubsd	%xmm0, %xmm1, %xmm1
	vmovq	%xmm2, %r10
	vpxor	%xmm2, %xmm2, %xmm2
	vaddsd	%xmm2, %xmm1, %xmm2
	vsubsd	%xmm0, %xmm1, %xmm1
	vmovq	%xmm2, %r11
	vpxor	%xmm2, %xmm2, %xmm2
	vaddsd	%xmm2, %xmm1, %xmm2
	vsubsd	%xmm0, %xmm1, %xmm1
	vmovq	%xmm2, %rbx
	vpxor	%xmm2, %xmm2, %xmm2
	vaddsd	%xmm2, %xmm1, %xmm2
	vsubsd	%xmm0, %xmm1, %xmm1
	vmovq	%xmm2, %r14
	addq	$8, %rcx
	addq	%rsi, %rcx
	addq	%rax, %rcx
	addq	%r8, %rcx
	addq	%r9, %rcx
	addq	%r10, %rcx
	addq	%r11, %rcx
	addq	%rbx, %rcx
	addq	%r14, %rcx
	addl	$-8, %edx
	cmpl	$0, %edx
	jne	.LBB0_25
	movq	%r12, %r10
	jmp	.LBB0_27
.LBB0_27:
	vmovsd	%xmm1, (%r13)
	movabsq	$4294967295, %rax
	andq	%rax, %rcx
	movq	%rcx, (%r15)
	addq	$1, %rdi
	cmpq	%r10, %rdi
	jne	.LBB0_18
	jmp	.LBB0_29
.LBB0_29:
	jmp	.LBB0_30
.LBB0_30:
	popq	%rbx
	popq	%r12
	popq	%r13
	popq	%r14
	popq	%r15
	popq	%rbp
	retq
.Lfunc_end0:
	.size	k, .Lfunc_end0-k

	.section	".note.GNU-stack","",@progbits
