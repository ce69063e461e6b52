	.att_syntax
	.file	"1"
	.section	.ltext,"axl",@progbits
	.prefalign	4, .Lfunc_end0, nop
	.type	_Z47sub_group_non_uniform_scan_inclusive_logical_ori,@function
_Z47sub_group_non_uniform_scan_inclusive_logical_ori:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	andq	$-8, %rsp
	movl	%edi, %eax
	movq	%rbp, %rsp
	popq	%rbp
	retq
.Lfunc_end0:
	.size	_Z47sub_group_non_uniform_scan_inclusive_logical_ori, .Lfunc_end0-_Z47sub_group_non_uniform_scan_inclusive_logical_ori

	.section	.lrodata.cst16,"aMl",@progbits,16
	.p2align	4, 0x0
.LCPI1_0:
	.long	28
	.long	29
	.long	30
	.long	31
.LCPI1_1:
	.long	24
	.long	25
	.long	26
	.long	27
.LCPI1_2:
	.long	20
	.long	21
	.long	22
	.long	23
.LCPI1_3:
	.long	16
	.long	17
	.long	18
	.long	19
.LCPI1_4:
	.long	12
	.long	13
	.long	14
	.long	15
.LCPI1_5:
	.long	8
	.long	9
	.long	10
	.long	11
.LCPI1_6:
	.long	4
	.long	5
	.long	6
	.long	7
.LCPI1_7:
	.long	0
	.long	1
	.long	2
	.long	3
.LCPI1_8:
	.long	32
	.long	32
	.long	32
	.long	32
.LCPI1_9:
	.quad	-9223372036854775808
	.quad	-9223372036854775808
.LCPI1_10:
	.quad	-9223372036854775778
	.quad	-9223372036854775777
.LCPI1_11:
	.quad	-9223372036854775780
	.quad	-9223372036854775779
.LCPI1_12:
	.quad	-9223372036854775782
	.quad	-9223372036854775781
.LCPI1_13:
	.quad	-9223372036854775784
	.quad	-9223372036854775783
.LCPI1_14:
	.quad	-9223372036854775786
	.quad	-9223372036854775785
.LCPI1_15:
	.quad	-9223372036854775788
	.quad	-9223372036854775787
.LCPI1_16:
	.quad	-9223372036854775790
	.quad	-9223372036854775789
.LCPI1_17:
	.quad	-9223372036854775792
	.quad	-9223372036854775791
.LCPI1_18:
	.quad	-9223372036854775794
	.quad	-9223372036854775793
.LCPI1_19:
	.quad	-9223372036854775796
	.quad	-9223372036854775795
.LCPI1_20:
	.quad	-9223372036854775798
	.quad	-9223372036854775797
.LCPI1_21:
	.quad	-9223372036854775800
	.quad	-9223372036854775799
.LCPI1_22:
	.quad	-9223372036854775802
	.quad	-9223372036854775801
.LCPI1_23:
	.quad	-9223372036854775804
	.quad	-9223372036854775803
.LCPI1_24:
	.quad	-9223372036854775806
	.quad	-9223372036854775805
.LCPI1_25:
	.quad	-9223372036854775808
	.quad	-9223372036854775807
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
	andq	$-128, %rsp
	subq	$768, %rsp
	movq	168(%rdi), %rbx
	movq	176(%rdi), %r13
	movq	184(%rdi), %r14
	movq	8(%rdi), %rax
	movq	16(%rdi), %rcx
	movq	24(%rdi), %rdx
	movq	(%rsi), %r8
	movq	8(%rsi), %r9
	movq	16(%rsi), %r10
	imulq	%r8, %rbx
	addq	%rax, %rbx
	imulq	%r9, %r13
	addq	%rcx, %r13
	imulq	%r10, %r14
	addq	%rdx, %r14
	movq	216(%rdi), %rax
	movq	(%rsi), %rcx
	addq	$1, %rcx
	cmpq	%rcx, %rax
	sete	%al
	andb	$1, %al
	movzbl	%al, %eax
	movq	%rdi, %rcx
	addq	$168, %rcx
	cltq
	imulq	$24, %rax, %rax
	addq	%rax, %rcx
	movq	(%rcx), %r11
	movq	%rbx, %r8
	addq	%r11, %r8
	movq	224(%rdi), %rax
	movq	8(%rsi), %rcx
	addq	$1, %rcx
	cmpq	%rcx, %rax
	sete	%al
	andb	$1, %al
	movzbl	%al, %eax
	movq	%rdi, %rcx
	addq	$168, %rcx
	cltq
	imulq	$24, %rax, %rax
	addq	%rax, %rcx
	addq	$8, %rcx
	movq	%r13, %r9
	addq	(%rcx), %r9
	movq	232(%rdi), %rax
	movq	16(%rsi), %rcx
	addq	$1, %rcx
	cmpq	%rcx, %rax
	sete	%al
	andb	$1, %al
	movzbl	%al, %eax
	addq	$168, %rdi
	cltq
	imulq	$24, %rax, %rax
	addq	%rax, %rdi
	addq	$16, %rdi
	movq	%r14, %r10
	addq	(%rdi), %r10
	movq	%r11, %rax
	sarq	$5, %rax
	movq	%rax, %rcx
	shlq	$5, %rcx
	movq	%rcx, %rdx
	addq	%rbx, %rdx
	movq	%rdx, 200(%rsp)
	subq	%rcx, %r11
	cmpq	$0, %rax
	je	.LBB1_19
	movq	%r11, 224(%rsp)
	movq	%r8, 248(%rsp)
	movq	%r14, 256(%rsp)
	movq	%r13, 264(%rsp)
	movq	%r9, 240(%rsp)
	movq	%r10, 232(%rsp)
	jmp	.LBB1_3
.LBB1_3:
.LBB1_4:
	movq	%rbx, %r15
.LBB1_5:
	jmp	.LBB1_7
.LBB1_7:
	jmp	.LBB1_8
.LBB1_8:
	jmp	.LBB1_9
.LBB1_9:
	movabsq	$.LCPI1_0, %rax
	movups	(%rax), %xmm0
	movabsq	$.LCPI1_1, %rax
	movups	(%rax), %xmm2
	movabsq	$.LCPI1_2, %rax
	movups	(%rax), %xmm3
	movabsq	$.LCPI1_3, %rax
	movups	(%rax), %xmm4
	movabsq	$.LCPI1_4, %rax
	movups	(%rax), %xmm5
	movabsq	$.LCPI1_5, %rax
	movups	(%rax), %xmm6
	movabsq	$.LCPI1_6, %rax
	movups	(%rax), %xmm7
	movabsq	$.LCPI1_7, %rax
	movups	(%rax), %xmm8
	xorl	%r12d, %r12d
	jmp	.LBB1_10
.LBB1_10:
	movups	%xmm8, 272(%rsp)
	movups	%xmm7, 288(%rsp)
	movups	%xmm6, 304(%rsp)
	movups	%xmm5, 320(%rsp)
	movups	%xmm4, 336(%rsp)
	movups	%xmm3, 352(%rsp)
	movups	%xmm2, 368(%rsp)
	movups	%xmm0, 208(%rsp)
	pcmpeqd	%xmm0, %xmm0
	movups	%xmm0, 112(%rsp)
	movups	%xmm0, 96(%rsp)
	movups	%xmm0, 80(%rsp)
	movups	%xmm0, 64(%rsp)
	movups	%xmm0, 48(%rsp)
	movups	%xmm0, 32(%rsp)
	movups	%xmm0, 16(%rsp)
	movups	%xmm0, (%rsp)
	movabsq	$_Z47sub_group_non_uniform_scan_inclusive_logical_orDv32_iDv32_j, %rax
	leaq	512(%rsp), %rdi
	xorps	%xmm0, %xmm0
	xorps	%xmm1, %xmm1
	xorps	%xmm2, %xmm2
	xorps	%xmm3, %xmm3
	xorps	%xmm4, %xmm4
	xorps	%xmm5, %xmm5
	xorps	%xmm6, %xmm6
	xorps	%xmm7, %xmm7
	callq	*%rax
	movups	272(%rsp), %xmm8
	movups	288(%rsp), %xmm7
	movups	304(%rsp), %xmm6
	movups	320(%rsp), %xmm5
	movups	336(%rsp), %xmm4
	movups	352(%rsp), %xmm3
	movups	368(%rsp), %xmm2
	movabsq	$.LCPI1_8, %rax
	movups	(%rax), %xmm0
	paddd	%xmm0, %xmm7
	paddd	%xmm0, %xmm8
	paddd	%xmm0, %xmm6
	paddd	%xmm0, %xmm5
	paddd	%xmm0, %xmm4
	paddd	%xmm0, %xmm3
	paddd	%xmm0, %xmm2
	movups	208(%rsp), %xmm1
	paddd	%xmm0, %xmm1
	movups	%xmm1, 208(%rsp)
	movups	208(%rsp), %xmm0
	addl	$32, %r12d
	xorl	%eax, %eax
	testb	%al, %al
	jne	.LBB1_10
	jmp	.LBB1_11
.LBB1_11:
	jmp	.LBB1_12
.LBB1_12:
	jmp	.LBB1_13
.LBB1_13:
	jmp	.LBB1_15
.LBB1_15:
	addq	$32, %r15
	cmpq	200(%rsp), %r15
	jl	.LBB1_5
	addq	$1, %r13
	movq	240(%rsp), %r9
	cmpq	%r9, %r13
	jl	.LBB1_4
	addq	$1, %r14
	movq	232(%rsp), %r10
	cmpq	%r10, %r14
	movq	264(%rsp), %r13
	jl	.LBB1_3
	movq	256(%rsp), %r14
	movq	248(%rsp), %r8
	movq	224(%rsp), %r11
	jmp	.LBB1_19
.LBB1_19:
	cmpq	$0, %r11
	je	.LBB1_32
	movq	%r11, %xmm0
	pshufd	$68, %xmm0, %xmm0
	movabsq	$.LCPI1_9, %rax
	movups	(%rax), %xmm1
	pxor	%xmm1, %xmm0
	movabsq	$.LCPI1_10, %rax
	movups	(%rax), %xmm1
	movaps	%xmm0, %xmm2
	pcmpgtq	%xmm1, %xmm2
	movabsq	$.LCPI1_11, %rax
	movups	(%rax), %xmm3
	movaps	%xmm0, %xmm1
	pcmpgtq	%xmm3, %xmm1
	packssdw	%xmm2, %xmm1
	movabsq	$.LCPI1_12, %rax
	movups	(%rax), %xmm2
	movaps	%xmm0, %xmm3
	pcmpgtq	%xmm2, %xmm3
	movabsq	$.LCPI1_13, %rax
	movups	(%rax), %xmm4
	movaps	%xmm0, %xmm2
	pcmpgtq	%xmm4, %xmm2
	packssdw	%xmm3, %xmm2
	movabsq	$.LCPI1_14, %rax
	movups	(%rax), %xmm3
	movaps	%xmm0, %xmm4
	pcmpgtq	%xmm3, %xmm4
	movabsq	$.LCPI1_15, %rax
	movups	(%rax), %xmm5
	movaps	%xmm0, %xmm3
	pcmpgtq	%xmm5, %xmm3
	packssdw	%xmm4, %xmm3
	movabsq	$.LCPI1_16, %rax
	movups	(%rax), %xmm4
	movaps	%xmm0, %xmm5
	pcmpgtq	%xmm4, %xmm5
	movabsq	$.LCPI1_17, %rax
	movups	(%rax), %xmm6
	movaps	%xmm0, %xmm4
	pcmpgtq	%xmm6, %xmm4
	packssdw	%xmm5, %xmm4
	movabsq	$.LCPI1_18, %rax
	movups	(%rax), %xmm5
	movaps	%xmm0, %xmm6
	pcmpgtq	%xmm5, %xmm6
	movabsq	$.LCPI1_19, %rax
	movups	(%rax), %xmm7
	movaps	%xmm0, %xmm5
	pcmpgtq	%xmm7, %xmm5
	packssdw	%xmm6, %xmm5
	movabsq	$.LCPI1_20, %rax
	movups	(%rax), %xmm6
	movaps	%xmm0, %xmm7
	pcmpgtq	%xmm6, %xmm7
	movabsq	$.LCPI1_21, %rax
	movups	(%rax), %xmm8
	movaps	%xmm0, %xmm6
	pcmpgtq	%xmm8, %xmm6
	packssdw	%xmm7, %xmm6
	movabsq	$.LCPI1_22, %rax
	movups	(%rax), %xmm7
	movaps	%xmm0, %xmm8
	pcmpgtq	%xmm7, %xmm8
	movabsq	$.LCPI1_23, %rax
	movups	(%rax), %xmm9
	movaps	%xmm0, %xmm7
	pcmpgtq	%xmm9, %xmm7
	packssdw	%xmm8, %xmm7
	movabsq	$.LCPI1_24, %rax
	movups	(%rax), %xmm8
	movaps	%xmm0, %xmm9
	pcmpgtq	%xmm8, %xmm9
	movabsq	$.LCPI1_25, %rax
	movups	(%rax), %xmm8
	pcmpgtq	%xmm8, %xmm0
	packssdw	%xmm9, %xmm0
	jmp	.LBB1_22
.LBB1_22:
	movq	%r13, %rax
.LBB1_23:
	movq	200(%rsp), %rcx
.LBB1_24:
	movups	%xmm0, 384(%rsp)
	movups	%xmm7, 400(%rsp)
	movups	%xmm6, 416(%rsp)
	movups	%xmm5, 432(%rsp)
	movups	%xmm4, 448(%rsp)
	movups	%xmm3, 464(%rsp)
	movups	%xmm2, 480(%rsp)
	movups	%xmm1, 496(%rsp)
	xorl	%edx, %edx
.LBB1_25:
	movslq	%edx, %rsi
	cmpl	$0, 384(%rsp,%rsi,4)
	je	.LBB1_27
.LBB1_27:
	addl	$1, %edx
	cmpl	$32, %edx
	jb	.LBB1_25
	addq	$32, %rcx
	cmpq	%r8, %rcx
	jl	.LBB1_24
	addq	$1, %rax
	cmpq	%r9, %rax
	jl	.LBB1_23
	addq	$1, %r14
	cmpq	%r10, %r14
	jl	.LBB1_22
	jmp	.LBB1_32
.LBB1_32:
	jmp	.LBB1_33
.LBB1_33:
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

	.ident	"Intel(R) oneAPI DPC++/C++ Compiler 2026.2.0 (2026.2.0.20261001)"
	.section	".note.GNU-stack","",@progbits
