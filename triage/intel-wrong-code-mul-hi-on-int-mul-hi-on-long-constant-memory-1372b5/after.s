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
	andq	$-8, %rsp
	movq	(%rdi), %rax
	movq	8(%rdi), %rcx
	movq	184(%rdi), %r8
	movq	24(%rdi), %rdx
	imulq	(%rsi), %r8
	addq	%rdx, %r8
	movq	184(%rdi), %r9
	movq	%r8, %rdx
	addq	%r9, %rdx
	movq	%r9, %rsi
	andq	$-8, %rsi
	addq	%r8, %rsi
	movq	%r9, %rdi
	andq	$7, %rdi
	cmpq	$8, %r9
	jb	.LBB0_20
	jmp	.LBB0_2
.LBB0_2:
	testb	$1, %al
	jne	.LBB0_4
	jmp	.LBB0_3
.LBB0_3:
	jmp	.LBB0_4
.LBB0_4:
	testb	$1, %al
	jne	.LBB0_6
	jmp	.LBB0_5
.LBB0_5:
	jmp	.LBB0_6
.LBB0_6:
	testb	$1, %al
	jne	.LBB0_8
	jmp	.LBB0_7
.LBB0_7:
	jmp	.LBB0_8
.LBB0_8:
	testb	$1, %al
	jne	.LBB0_10
	jmp	.LBB0_9
.LBB0_9:
	jmp	.LBB0_10
.LBB0_10:
	testb	$1, %al
	jne	.LBB0_12
	jmp	.LBB0_11
.LBB0_11:
	jmp	.LBB0_12
.LBB0_12:
	testb	$1, %al
	jne	.LBB0_14
	jmp	.LBB0_13
.LBB0_13:
	jmp	.LBB0_14
.LBB0_14:
	testb	$1, %al
	jne	.LBB0_16
	jmp	.LBB0_15
.LBB0_15:
	jmp	.LBB0_16
.LBB0_16:
	testb	$1, %al
	jne	.LBB0_18
	jmp	.LBB0_17
.LBB0_17:
	jmp	.LBB0_18
.LBB0_18:
	movb	$1, %r8b
	testb	$1, %r8b
	jne	.LBB0_19
	jmp	.LBB0_2
.LBB0_19:
	jmp	.LBB0_20
.LBB0_20:
	cmpq	$0, %rdi
	je	.LBB0_28
	jmp	.LBB0_22
.LBB0_22:
	movb	$1, %dil
	testb	$1, %dil
	jne	.LBB0_26
	testb	$1, %al
	jne	.LBB0_25
	jmp	.LBB0_24
.LBB0_24:
	jmp	.LBB0_25
.LBB0_25:
	jmp	.LBB0_26
.LBB0_26:
	movq	$0, (%rax,%rsi,8)
	movq	$0, (%rcx,%rsi,8)
	addq	$1, %rsi
	cmpq	%rdx, %rsi
	jne	.LBB0_22
	jmp	.LBB0_28
.LBB0_28:
	movq	%rbp, %rsp
	popq	%rbp
	retq
.Lfunc_end0:
	.size	k, .Lfunc_end0-k

	.type	lut,@object
	.section	.lrodata,"al",@progbits
	.globl	lut
	.p2align	3, 0x0
lut:
	.quad	0x3fe3333333333333
	.quad	0x0000000000000000
	.size	lut, 16

	.ident	"Intel(R) oneAPI DPC++/C++ Compiler 2026.2.0 (2026.2.0.20261001)"
	.section	".note.GNU-stack","",@progbits
