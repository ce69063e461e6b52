	.att_syntax
	.file	"1"
	.section	.lrodata.cst32,"aMl",@progbits,32
	.p2align	5, 0x0
.LCPI0_0:
	.long	0
	.long	1
	.long	2
	.long	3
	.long	4
	.long	5
	.long	6
	.long	7
	.section	.lrodata.cst4,"aMl",@progbits,4
	.p2align	2, 0x0
.LCPI0_1:
	.long	10
.LCPI0_3:
	.long	8
	.section	.lrodata.cst16,"aMl",@progbits,16
	.p2align	4, 0x0
.LCPI0_2:
	.short	1
	.short	1
	.short	1
	.short	1
	.short	1
	.short	1
	.short	1
	.short	1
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
	pushq	%r12
	pushq	%rbx
	andq	$-8, %rsp
	subq	$16, %rsp
	movq	(%rdi), %rax
	movl	8(%rdi), %ecx
	movq	184(%rdi), %r8
	movq	192(%rdi), %rdx
	movq	200(%rdi), %r9
	movq	24(%rdi), %r10
	movq	32(%rdi), %r11
	movq	40(%rdi), %rbx
	movq	(%rsi), %r14
	movq	8(%rsi), %r15
	movq	16(%rsi), %rsi
	imulq	%r14, %r8
	addq	%r10, %r8
	imulq	%r15, %rdx
	addq	%r11, %rdx
	imulq	%rsi, %r9
	addq	%rbx, %r9
	movq	184(%rdi), %rdi
	movq	%r8, %rdx
	addq	%rdi, %rdx
	movq	%rdi, %r9
	sarq	$3, %r9
	movq	%r9, %r10
	shlq	$3, %r10
	movq	%r10, %rsi
	addq	%r8, %rsi
	subq	%r10, %rdi
	cmpq	$0, %r9
	je	.LBB0_26
	jmp	.LBB0_3
.LBB0_3:
	movl	%ecx, 4(%rsp)
	movq	%rax, 8(%rsp)
	jmp	.LBB0_5
.LBB0_5:
	movl	4(%rsp), %r9d
	movq	8(%rsp), %r10
	vmovd	%r8d, %xmm0
	vpbroadcastd	%xmm0, %ymm0
	vmovq	%r8, %xmm1
	vpbroadcastq	%xmm1, %ymm1
	movabsq	$.LCPI0_0, %r11
	vmovups	(%r11), %ymm2
	xorl	%r11d, %r11d
	jmp	.LBB0_8
.LBB0_8:
	vpaddd	%ymm2, %ymm0, %ymm3
	vpmovsxdq	%xmm2, %xmm4
	vpaddq	%xmm1, %xmm4, %xmm4
	vmovq	%xmm4, %rbx
	vxorps	%xmm4, %xmm4, %xmm4
	vpcmpeqd	%ymm4, %ymm3, %ymm4
	vextracti128	$1, %ymm4, %xmm3
	vpackssdw	%xmm3, %xmm4, %xmm3
	vpcmpeqd	%ymm5, %ymm5, %ymm5
	vpxor	%ymm5, %ymm4, %ymm4
	vextracti128	$1, %ymm4, %xmm5
	vpackssdw	%xmm5, %xmm4, %xmm4
	vpsllw	$15, %xmm4, %xmm5
	vpacksswb	%xmm0, %xmm5, %xmm5
	vpmovmskb	%xmm5, %r14d
	cmpb	$0, %r14b
	je	.LBB0_13
	xorl	%r14d, %r14d
	jmp	.LBB0_11
.LBB0_11:
	addl	%r9d, %r14d
	vmovd	%r14d, %xmm5
	vpbroadcastd	%xmm5, %xmm5
	movabsq	$.LCPI0_1, %r15
	vpbroadcastd	(%r15), %xmm6
	vpminud	%xmm6, %xmm5, %xmm6
	vpcmpeqd	%xmm6, %xmm5, %xmm5
	vmovd	%xmm5, %r15d
	vpsllw	$15, %xmm4, %xmm5
	vpmovmskb	%xmm5, %r12d
	testl	$43690, %r12d
	setne	%r12b
	andb	%r15b, %r12b
	testb	$1, %r12b
	jne	.LBB0_11
	jmp	.LBB0_13
.LBB0_13:
	jmp	.LBB0_14
.LBB0_14:
	vpsllw	$15, %xmm3, %xmm4
	vpacksswb	%xmm0, %xmm4, %xmm4
	vpmovmskb	%xmm4, %r14d
	cmpb	$0, %r14b
	je	.LBB0_18
	xorl	%r14d, %r14d
	jmp	.LBB0_16
.LBB0_16:
	addl	%r9d, %r14d
	vmovd	%r14d, %xmm4
	vpbroadcastd	%xmm4, %xmm4
	movabsq	$.LCPI0_1, %r15
	vpbroadcastd	(%r15), %xmm5
	vpminud	%xmm5, %xmm4, %xmm5
	vpcmpeqd	%xmm5, %xmm4, %xmm4
	vmovd	%xmm4, %r15d
	vpsllw	$15, %xmm3, %xmm4
	vpmovmskb	%xmm4, %r12d
	testl	$43690, %r12d
	setne	%r12b
	andb	%r15b, %r12b
	testb	$1, %r12b
	jne	.LBB0_16
	jmp	.LBB0_18
.LBB0_18:
	jmp	.LBB0_19
.LBB0_19:
	movabsq	$.LCPI0_2, %r14
	vmovdqu	(%r14), %xmm4
	vpand	%xmm4, %xmm3, %xmm3
	vpmovzxwd	%xmm3, %xmm3
	vpbroadcastd	%xmm3, %ymm3
	vmovups	%ymm3, (%r10,%rbx,4)
	movabsq	$.LCPI0_3, %rbx
	vpbroadcastd	(%rbx), %ymm3
	vpaddd	%ymm3, %ymm2, %ymm2
	addl	$8, %r11d
	xorl	%ebx, %ebx
	testb	$1, %bl
	jne	.LBB0_8
	jmp	.LBB0_21
.LBB0_21:
	jmp	.LBB0_22
.LBB0_22:
	jmp	.LBB0_24
.LBB0_24:
	addq	$8, %r8
	cmpq	%rsi, %r8
	jne	.LBB0_3
	jmp	.LBB0_26
.LBB0_26:
	cmpq	$0, %rdi
	je	.LBB0_37
	jmp	.LBB0_28
.LBB0_28:
	cmpl	$0, %esi
	je	.LBB0_30
	xorl	%edi, %edi
	jmp	.LBB0_32
.LBB0_30:
	xorl	%edi, %edi
	jmp	.LBB0_31
.LBB0_31:
	addl	%ecx, %edi
	cmpl	$11, %edi
	jb	.LBB0_31
	jmp	.LBB0_33
.LBB0_32:
	addl	%ecx, %edi
	cmpl	$11, %edi
	jb	.LBB0_32
	jmp	.LBB0_34
.LBB0_33:
	movl	$1, %edi
	jmp	.LBB0_35
.LBB0_34:
	xorl	%edi, %edi
	jmp	.LBB0_35
.LBB0_35:
	movl	%edi, (%rax,%rsi,4)
	addq	$1, %rsi
	cmpq	%rdx, %rsi
	jne	.LBB0_28
	jmp	.LBB0_37
.LBB0_37:
	jmp	.LBB0_38
.LBB0_38:
	leaq	-32(%rbp), %rsp
	popq	%rbx
	popq	%r12
	popq	%r14
	popq	%r15
	popq	%rbp
	vzeroupper
	retq
.Lfunc_end0:
	.size	k, .Lfunc_end0-k

	.ident	"Intel(R) oneAPI DPC++/C++ Compiler 2026.2.0 (2026.2.0.20261001)"
	.section	".note.GNU-stack","",@progbits
