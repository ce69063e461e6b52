	.att_syntax
	.file	""
	.section	.lrodata.cst16,"aMl",@progbits,16
	.p2align	4, 0x0
.LCPI0_0:
	.long	0
	.long	4294967295
	.zero	4
	.zero	4
.LCPI0_1:
	.quad	0x8000000000000000
	.quad	0xbff0000000000000
	.section	.lrodata.cst4,"aMl",@progbits,4
	.p2align	2, 0x0
.LCPI0_2:
	.long	4294967294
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
	movq	8(%rdi), %r15
	movq	16(%rdi), %r13
	vmovsd	24(%rdi), %xmm0
	movq	200(%rdi), %r8
	movq	208(%rdi), %rax
	movq	216(%rdi), %rcx
	movq	40(%rdi), %rdx
	movq	48(%rdi), %r9
	movq	56(%rdi), %r10
	movq	(%rsi), %r11
	movq	8(%rsi), %rbx
	movq	16(%rsi), %rsi
	imulq	%r11, %r8
	addq	%rdx, %r8
	imulq	%rbx, %rax
	addq	%r9, %rax
	imulq	%rsi, %rcx
	addq	%r10, %rcx
	movq	200(%rdi), %r9
	movq	%r8, %r10
	addq	%r9, %r10
	movq	%r9, %rax
	sarq	$4, %rax
	movq	%rax, %rcx
	shlq	$4, %rcx
	movq	%rcx, %rdi
	addq	%r8, %rdi
	subq	%rcx, %r9
	cmpq	$0, %rax
	je	.LBB0_16
	jmp	.LBB0_3
.LBB0_3:
	vmovsd	%xmm0, -8(%rsp)
	movq	%r13, -16(%rsp)
	movq	%r15, -24(%rsp)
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
	movl	%r8d, %eax
	addl	%ecx, %eax
	movslq	%eax, %rdx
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
	movl	-76(%rsp), %eax
	jmp	.LBB0_7
.LBB0_7:
	vpxor	%xmm3, %xmm3, %xmm3
	vaddsd	%xmm3, %xmm2, %xmm3
	addq	$1, %rdx
	vsubsd	%xmm1, %xmm2, %xmm2
	vmovq	%xmm3, %r12
	addq	%r12, %rdx
	addl	$-1, %eax
	cmpl	$0, %eax
	jne	.LBB0_7
	movl	-80(%rsp), %r12d
	jmp	.LBB0_9
.LBB0_9:
	testb	$1, -83(%rsp)
	jne	.LBB0_13
	movb	%r14b, -81(%rsp)
	movq	%r11, -64(%rsp)
	movq	%rsi, -56(%rsp)
	movq	%r10, -48(%rsp)
	movq	%r13, -40(%rsp)
	movq	%r15, -32(%rsp)
	movl	%ebp, -72(%rsp)
	jmp	.LBB0_11
.LBB0_11:
	vpxor	%xmm3, %xmm3, %xmm3
	vaddsd	%xmm3, %xmm2, %xmm3
	vsubsd	%xmm1, %xmm2, %xmm2
	vmovq	%xmm3, %rax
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
	addq	%rax, %rdx
	addq	%r15, %rdx
	addq	%r13, %rdx
	addq	%r10, %rdx
	addq	%r11, %rdx
	addq	%rbp, %rdx
	addq	%rsi, %rdx
	addq	%r14, %rdx
	addl	$-8, %r12d
	cmpl	$0, %r12d
	jne	.LBB0_11
	movl	-72(%rsp), %ebp
	movq	-32(%rsp), %r15
	movq	-40(%rsp), %r13
	movq	-48(%rsp), %r10
	movq	-56(%rsp), %rsi
	movq	-64(%rsp), %r11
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
	je	.LBB0_42
	jmp	.LBB0_18
.LBB0_18:
	vpxor	%xmm1, %xmm1, %xmm1
	cmpl	$0, %ebp
	movq	%rdi, %r8
	je	.LBB0_40
	movl	%ebp, %ecx
	andl	$7, %ecx
	vpxor	%xmm1, %xmm1, %xmm1
	cmpl	$0, %ecx
	movl	%ebp, %edx
	movq	%rdi, %r8
	je	.LBB0_36
	jmp	.LBB0_21
.LBB0_21:
	jmp	.LBB0_22
.LBB0_22:
	movl	%ecx, %eax
	andl	$-2, %eax
	vpxor	%xmm1, %xmm1, %xmm1
	xorl	%edx, %edx
	cmpl	%eax, %edx
	jne	.LBB0_23
	movq	%rdi, %r8
	movl	%ecx, %esi
	jmp	.LBB0_29
.LBB0_23:
	vmovddup	%xmm0, %xmm2
	vmovq	%rdi, %xmm1
	vpbroadcastd	%ecx, %xmm3
	movabsq	$.LCPI0_0, %rax
	vmovdqu	(%rax), %xmm4
	vpaddd	%xmm4, %xmm3, %xmm3
	movabsq	$.LCPI0_1, %rax
	vmovupd	(%rax), %xmm4
	vmulpd	%xmm4, %xmm2, %xmm2
	vpxor	%xmm4, %xmm4, %xmm4
	vaddpd	%xmm4, %xmm2, %xmm2
	vaddsd	%xmm0, %xmm0, %xmm4
	vmovddup	%xmm4, %xmm5
	movl	%ecx, %edx
	andl	$-2, %edx
	vpxor	%xmm6, %xmm6, %xmm6
	xorl	%esi, %esi
	movl	%ecx, %r8d
	jmp	.LBB0_25
.LBB0_25:
	vpxor	%xmm7, %xmm7, %xmm7
	vaddpd	%xmm7, %xmm2, %xmm7
	vpaddq	%xmm7, %xmm1, %xmm1
	vsubpd	%xmm5, %xmm2, %xmm2
	vsubsd	%xmm4, %xmm6, %xmm6
	vpcmpeqd	%xmm7, %xmm7, %xmm7
	vpsubq	%xmm7, %xmm1, %xmm1
	movabsq	$.LCPI0_2, %rax
	vpbroadcastd	(%rax), %xmm7
	vpaddd	%xmm7, %xmm3, %xmm3
	addl	$-2, %r8d
	addl	$2, %esi
	movl	%esi, %eax
	subl	%edx, %eax
	jb	.LBB0_25
	jmp	.LBB0_26
.LBB0_26:
	vpshufd	$238, %xmm1, %xmm3
	vpaddq	%xmm3, %xmm1, %xmm1
	vmovq	%xmm1, %r8
	movl	%ecx, %esi
	subl	%edx, %esi
	vshufpd	$1, %xmm2, %xmm2, %xmm1
	jmp	.LBB0_28
.LBB0_28:
	cmpl	%edx, %ecx
	je	.LBB0_32
.LBB0_29:
	jmp	.LBB0_33
.LBB0_31:
	jmp	.LBB0_32
.LBB0_32:
	jmp	.LBB0_34
.LBB0_33:
	vpxor	%xmm2, %xmm2, %xmm2
	vaddsd	%xmm2, %xmm1, %xmm2
	addq	$1, %r8
	vsubsd	%xmm0, %xmm1, %xmm1
	vmovq	%xmm2, %rax
	addq	%rax, %r8
	addl	$-1, %esi
	cmpl	$0, %esi
	je	.LBB0_31
	jmp	.LBB0_33
.LBB0_34:
	movl	%ebp, %edx
	andl	$-8, %edx
.LBB0_36:
	cmpl	$8, %ebp
	jb	.LBB0_40
	movq	%r10, %r12
	jmp	.LBB0_38
.LBB0_38:
	vpxor	%xmm2, %xmm2, %xmm2
	vaddsd	%xmm2, %xmm1, %xmm2
	vsubsd	%xmm0, %xmm1, %xmm1
	vmovq	%xmm2, %rax
	vpxor	%xmm2, %xmm2, %xmm2
	vaddsd	%xmm2, %xmm1, %xmm2
	vsubsd	%xmm0, %xmm1, %xmm1
	vmovq	%xmm2, %rcx
	vpxor	%xmm2, %xmm2, %xmm2
	vaddsd	%xmm2, %xmm1, %xmm2
	vsubsd	%xmm0, %xmm1, %xmm1
	vmovq	%xmm2, %rsi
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
	addq	$8, %r8
	addq	%rax, %r8
	addq	%rcx, %r8
	addq	%rsi, %r8
	addq	%r9, %r8
	addq	%r10, %r8
	addq	%r11, %r8
	addq	%rbx, %r8
	addq	%r14, %r8
	addl	$-8, %edx
	cmpl	$0, %edx
	jne	.LBB0_38
	movq	%r12, %r10
.LBB0_40:
	vmovsd	%xmm1, (%r15)
	movabsq	$4294967295, %rax
	andq	%rax, %r8
	movq	%r8, (%r13)
	addq	$1, %rdi
	cmpq	%r10, %rdi
	jne	.LBB0_18
	jmp	.LBB0_42
.LBB0_42:
	jmp	.LBB0_43
.LBB0_43:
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
