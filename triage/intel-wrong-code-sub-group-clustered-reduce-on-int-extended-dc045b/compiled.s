	.att_syntax
	.file	"1"
	.section	.lrodata.cst32,"aMl",@progbits,32
	.p2align	5, 0x0
.LCPI0_0:
	.quad	0
	.quad	1
	.quad	2
	.quad	3
.LCPI0_1:
	.quad	4
	.quad	5
	.quad	6
	.quad	7
	.section	.ltext,"axl",@progbits
	.globl	_ZGVbN8vvv___clang_ocl_kern_imp_k
	.prefalign	4, .Lfunc_end0, nop
	.type	_ZGVbN8vvv___clang_ocl_kern_imp_k,@function
_ZGVbN8vvv___clang_ocl_kern_imp_k:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	andq	$-64, %rsp
	subq	$768, %rsp
	movq	%r8, 56(%rsp)
	movq	%rcx, 64(%rsp)
	movq	%rsi, 72(%rsp)
	movq	%rdi, 80(%rsp)
	movq	32(%rbp), %rax
	movq	24(%rbp), %rax
	movq	16(%rbp), %rax
	movq	%r9, 88(%rsp)
	vmovups	%ymm5, 96(%rsp)
	vmovups	%ymm4, 128(%rsp)
	vmovups	%ymm3, 160(%rsp)
	vmovups	%ymm2, 192(%rsp)
	vmovups	%ymm1, 224(%rsp)
	vmovups	%ymm0, 256(%rsp)
	movl	$0, 504(%rsp)
	movl	$3, 500(%rsp)
.LBB0_2:
	vmovups	96(%rsp), %ymm0
	vmovups	128(%rsp), %ymm1
	vmovups	160(%rsp), %ymm2
	vmovups	192(%rsp), %ymm3
	vmovups	224(%rsp), %ymm4
	vmovups	256(%rsp), %ymm5
	movslq	504(%rsp), %rcx
	vmovups	%ymm5, 288(%rsp)
	vmovups	%ymm4, 320(%rsp)
	movl	%ecx, %eax
	andl	$7, %eax
	shll	$3, %eax
	movq	288(%rsp,%rax), %rdx
	movq	%rdx, 640(%rsp,%rcx,8)
	vmovups	%ymm3, 352(%rsp)
	vmovups	%ymm2, 384(%rsp)
	movq	352(%rsp,%rax), %rdx
	movq	%rdx, 576(%rsp,%rcx,8)
	vmovups	%ymm1, 416(%rsp)
	vmovups	%ymm0, 448(%rsp)
	movq	416(%rsp,%rax), %rax
	movl	%eax, %ecx
	movl	$1, %eax
	cmpl	%ecx, %eax
	jae	.LBB0_10
	movl	504(%rsp), %eax
	movslq	%eax, %rcx
	movq	640(%rsp,%rcx,8), %rcx
	movl	%eax, %edx
	movl	(%rcx,%rdx,4), %ecx
	cltq
	movl	%ecx, 512(%rsp,%rax,4)
	movq	80(%rsp), %rcx
	movq	72(%rsp), %rdx
	movq	64(%rsp), %rax
	movq	56(%rsp), %rdi
	movq	216(%rax), %rsi
	movq	(%rdi), %rdi
	addq	$1, %rdi
	cmpq	%rdi, %rsi
	sete	%sil
	andb	$1, %sil
	movzbl	%sil, %esi
	addq	$168, %rax
	movslq	%esi, %rsi
	imulq	$24, %rsi, %rsi
	addq	%rsi, %rax
	movq	(%rax), %rax
	xorl	%esi, %esi
	subq	%rcx, %rsi
	andq	%rax, %rsi
	subq	%rsi, %rax
	cmpq	%rsi, (%rdx)
	cmovbq	%rcx, %rax
	movl	%eax, %ecx
	movl	504(%rsp), %eax
	addl	$1, %eax
	movl	%eax, 504(%rsp)
	cmpl	%ecx, %eax
	jae	.LBB0_6
	jmp	.LBB0_2
.LBB0_6:
	movl	$0, 504(%rsp)
	movl	$1, 500(%rsp)
	movq	80(%rsp), %rcx
	movq	72(%rsp), %rdx
	movq	64(%rsp), %rax
	movq	56(%rsp), %rdi
	vmovups	512(%rsp), %ymm0
	movq	216(%rax), %rsi
	movq	(%rdi), %rdi
	incq	%rdi
	subq	%rdi, %rsi
	sete	%sil
	movzbl	%sil, %esi
	leaq	(%rsi,%rsi,2), %rsi
	movq	168(%rax,%rsi,8), %rax
	movq	%rcx, %rsi
	negq	%rsi
	andq	%rax, %rsi
	movl	%eax, %edi
	movl	%esi, %eax
	subl	%eax, %edi
	movl	%edi, %eax
	movq	(%rdx), %rdx
	subq	%rsi, %rdx
	cmovbq	%rcx, %rax
	movl	%eax, %eax
	vmovq	%rax, %xmm1
	vpbroadcastq	%xmm1, %ymm1
	movabsq	$.LCPI0_0, %rax
	vmovups	(%rax), %ymm3
	movabsq	$.LCPI0_1, %rax
	vmovups	(%rax), %ymm2
	vpcmpgtq	%ymm2, %ymm1, %ymm2
	vpcmpgtq	%ymm3, %ymm1, %ymm1
	vpackssdw	%ymm2, %ymm1, %ymm1
	vpermq	$216, %ymm1, %ymm1
	movabsq	$_Z38sub_group_clustered_reduce_logical_andDv8_ijS_, %rax
	movl	$2, %edi
	callq	*%rax
	vmovd	%xmm0, %eax
	movl	%eax, 508(%rsp)
	movl	$0, 504(%rsp)
	movl	$2, 500(%rsp)
.LBB0_9:
	movq	72(%rsp), %rdi
	movq	88(%rsp), %rsi
	movl	504(%rsp), %ecx
	cmpl	$0, 508(%rsp)
	setne	%al
	xorb	$-1, %al
	xorb	$-1, %al
	andb	$1, %al
	movzbl	%al, %edx
	movslq	%ecx, %rax
	movl	%edx, 544(%rsp,%rax,4)
	movslq	%ecx, %rax
	movl	544(%rsp,%rax,4), %edx
	movslq	%ecx, %rax
	movq	640(%rsp,%rax,8), %rax
	movl	%ecx, %r8d
	shrl	%r8d
	shll	%r8d
	movl	%r8d, %r8d
	xorl	(%rax,%r8,4), %edx
	movslq	%ecx, %rax
	movq	576(%rsp,%rax,8), %rax
	addq	(%rdi), %rsi
	movl	%ecx, %ecx
	addq	%rsi, %rcx
	movl	%edx, (%rax,%rcx,4)
.LBB0_10:
	movq	80(%rsp), %rcx
	movq	72(%rsp), %rdx
	movq	64(%rsp), %rax
	movq	56(%rsp), %rdi
	movq	216(%rax), %rsi
	movq	(%rdi), %rdi
	addq	$1, %rdi
	cmpq	%rdi, %rsi
	sete	%sil
	andb	$1, %sil
	movzbl	%sil, %esi
	addq	$168, %rax
	movslq	%esi, %rsi
	imulq	$24, %rsi, %rsi
	addq	%rsi, %rax
	movq	(%rax), %rax
	xorl	%esi, %esi
	subq	%rcx, %rsi
	andq	%rax, %rsi
	subq	%rsi, %rax
	cmpq	%rsi, (%rdx)
	cmovbq	%rcx, %rax
	movl	%eax, %ecx
	movl	504(%rsp), %eax
	addl	$1, %eax
	movl	%eax, 504(%rsp)
	cmpl	%ecx, %eax
	jae	.LBB0_12
	movl	500(%rsp), %eax
	subl	$3, %eax
	je	.LBB0_2
	jmp	.LBB0_9
.LBB0_12:
	movl	$0, 504(%rsp)
	movl	$0, 500(%rsp)
	movq	%rbp, %rsp
	popq	%rbp
	vzeroupper
	retq
.Lfunc_end0:
	.size	_ZGVbN8vvv___clang_ocl_kern_imp_k, .Lfunc_end0-_ZGVbN8vvv___clang_ocl_kern_imp_k

	.globl	__clang_ocl_kern_imp_k
	.prefalign	4, .Lfunc_end1, nop
	.type	__clang_ocl_kern_imp_k,@function
__clang_ocl_kern_imp_k:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	andq	$-16, %rsp
	subq	$80, %rsp
	movq	%rcx, 40(%rsp)
	movq	48(%rbp), %rax
	movq	40(%rbp), %rax
	movq	32(%rbp), %rax
	movq	24(%rbp), %rax
	movq	%rax, 48(%rsp)
	movq	%rdi, 72(%rsp)
	movq	%rsi, 64(%rsp)
	movl	%edx, %ecx
	movl	$1, %eax
	cmpl	%ecx, %eax
	jae	.LBB1_4
	movq	72(%rsp), %rax
	movq	%rax, 24(%rsp)
	movabsq	$_Z22get_sub_group_local_idv, %rax
	callq	*%rax
	movl	%eax, %ecx
	movq	24(%rsp), %rax
	movl	%ecx, %ecx
	movl	(%rax,%rcx,4), %eax
	movl	%eax, 36(%rsp)
	movl	36(%rsp), %edi
	movabsq	$_Z38sub_group_clustered_reduce_logical_andij, %rax
	movl	$2, %esi
	callq	*%rax
	movl	%eax, 20(%rsp)
	movl	20(%rsp), %eax
	cmpl	$0, %eax
	setne	%al
	xorb	$-1, %al
	xorb	$-1, %al
	andb	$1, %al
	movzbl	%al, %eax
	movl	%eax, 60(%rsp)
	movl	60(%rsp), %eax
	movl	%eax, 4(%rsp)
	movq	72(%rsp), %rax
	movq	%rax, 8(%rsp)
	movabsq	$_Z22get_sub_group_local_idv, %rax
	callq	*%rax
	movl	4(%rsp), %edx
	movq	48(%rsp), %rcx
	movq	40(%rsp), %rsi
	movl	%eax, %edi
	movq	8(%rsp), %rax
	shrl	%edi
	shll	%edi
	movl	%edi, %edi
	xorl	(%rax,%rdi,4), %edx
	movq	64(%rsp), %rax
	addq	(%rsi), %rcx
	movl	%edx, (%rax,%rcx,4)
.LBB1_4:
	movq	%rbp, %rsp
	popq	%rbp
	retq
.Lfunc_end1:
	.size	__clang_ocl_kern_imp_k, .Lfunc_end1-__clang_ocl_kern_imp_k

	.prefalign	4, .Lfunc_end2, nop
	.type	_Z38sub_group_clustered_reduce_logical_andij,@function
_Z38sub_group_clustered_reduce_logical_andij:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	andq	$-16, %rsp
	movabsq	$.L.str.14, %rdi
	movabsq	$__opencl_unreachable, %rax
	callq	*%rax
	xorl	%eax, %eax
	movq	%rbp, %rsp
	popq	%rbp
	retq
.Lfunc_end2:
	.size	_Z38sub_group_clustered_reduce_logical_andij, .Lfunc_end2-_Z38sub_group_clustered_reduce_logical_andij

	.prefalign	4, .Lfunc_end3, nop
	.type	_Z22get_sub_group_local_idv,@function
_Z22get_sub_group_local_idv:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	andq	$-8, %rsp
	xorl	%eax, %eax
	movq	%rbp, %rsp
	popq	%rbp
	retq
.Lfunc_end3:
	.size	_Z22get_sub_group_local_idv, .Lfunc_end3-_Z22get_sub_group_local_idv

	.prefalign	4, .Lfunc_end4, nop
	.type	_Z38sub_group_clustered_reduce_logical_andDv8_ijS_,@function
_Z38sub_group_clustered_reduce_logical_andDv8_ijS_:
	endbr64
	pushq	%rbp
	movq	%rsp, %rbp
	andq	$-32, %rsp
	subq	$1056, %rsp
	vmovups	%ymm1, 512(%rsp)
	movl	%edi, 572(%rsp)
	vmovups	%ymm0, 576(%rsp)
	popcntl	%edi, %eax
	subl	$1, %eax
	vxorps	%xmm0, %xmm0, %xmm0
	vmovups	%ymm0, 608(%rsp)
	vmovups	%ymm0, 640(%rsp)
	jne	.LBB4_17
	jmp	.LBB4_18
.LBB4_18:
	vmovups	608(%rsp), %ymm0
	movl	572(%rsp), %eax
	subl	$8, %eax
	vmovups	%ymm0, 640(%rsp)
	ja	.LBB4_17
	jmp	.LBB4_1
.LBB4_1:
	movl	572(%rsp), %eax
	movl	%eax, %edx
	andl	$1, %edx
	movl	%eax, %ecx
	decl	%ecx
	sete	%sil
	movb	%sil, 455(%rsp)
	movl	%eax, %esi
	andl	$14, %esi
	movl	%esi, 456(%rsp)
	testl	%edx, %edx
	sete	%sil
	movb	%sil, 462(%rsp)
	subl	$3, %ecx
	setb	%cl
	movb	%cl, 463(%rsp)
	movl	%eax, %ecx
	andl	$12, %ecx
	movl	%ecx, 464(%rsp)
	andl	$3, %eax
	movl	%eax, 468(%rsp)
	sete	%al
	movb	%al, 475(%rsp)
	setne	%al
	vxorps	%xmm0, %xmm0, %xmm0
	xorl	%eax, %eax
	movl	%eax, 476(%rsp)
	vmovups	%ymm0, 480(%rsp)
	jmp	.LBB4_2
.LBB4_2:
	movb	455(%rsp), %dl
	movl	476(%rsp), %eax
	vmovups	480(%rsp), %ymm0
	vmovups	%ymm0, 384(%rsp)
	movl	%eax, 428(%rsp)
	xorl	%ecx, %ecx
	movl	$1, %eax
	testb	$1, %dl
	movl	%ecx, %edx
	movl	%edx, 432(%rsp)
	movl	%eax, %edx
	movl	%edx, 436(%rsp)
	movl	%ecx, %edx
	movl	%edx, 440(%rsp)
	movl	%ecx, 444(%rsp)
	movl	%eax, 448(%rsp)
	jne	.LBB4_10
	jmp	.LBB4_4
.LBB4_3:
	movl	380(%rsp), %eax
	vmovups	320(%rsp), %ymm0
	movl	316(%rsp), %ecx
	movl	464(%rsp), %edx
	movl	252(%rsp), %edi
	movl	428(%rsp), %esi
	movl	%ecx, %r8d
	addl	%esi, %r8d
	vmovups	%ymm0, 704(%rsp)
	andl	$7, %r8d
	movl	%edi, 704(%rsp,%r8,4)
	vmovups	704(%rsp), %ymm0
	movl	%esi, %r8d
	movl	%ecx, %esi
	leal	1(%rsi,%r8), %r9d
	vmovups	%ymm0, 736(%rsp)
	andl	$7, %r9d
	movl	%edi, 736(%rsp,%r9,4)
	vmovups	736(%rsp), %ymm0
	leal	2(%rsi,%r8), %r9d
	vmovups	%ymm0, 768(%rsp)
	andl	$7, %r9d
	movl	%edi, 768(%rsp,%r9,4)
	vmovups	768(%rsp), %ymm0
	leal	3(%rsi,%r8), %esi
	vmovups	%ymm0, 800(%rsp)
	andl	$7, %esi
	movl	%edi, 800(%rsp,%rsi,4)
	vmovups	800(%rsp), %ymm0
	vmovups	%ymm0, 256(%rsp)
	addl	$4, %ecx
	movl	%ecx, 312(%rsp)
	addl	$4, %eax
	cmpl	%edx, %eax
	movl	%ecx, 316(%rsp)
	vmovups	%ymm0, 320(%rsp)
	movl	%eax, 380(%rsp)
	je	.LBB4_13
	jmp	.LBB4_3
.LBB4_4:
	vmovups	512(%rsp), %ymm0
	movl	428(%rsp), %edx
	movl	432(%rsp), %ecx
	movl	436(%rsp), %eax
	movl	440(%rsp), %esi
	movl	%esi, 232(%rsp)
	movl	%eax, 236(%rsp)
	movl	%ecx, 240(%rsp)
	addl	%edx, %ecx
	movl	%ecx, 244(%rsp)
	vmovups	%ymm0, 992(%rsp)
	andl	$7, %ecx
	movl	992(%rsp,%rcx,4), %ecx
	cmpl	$0, %ecx
	movl	%eax, 248(%rsp)
	je	.LBB4_6
	movl	244(%rsp), %ecx
	vmovups	576(%rsp), %ymm0
	movl	236(%rsp), %eax
	testl	%eax, %eax
	setne	%al
	vmovups	%ymm0, 960(%rsp)
	andl	$7, %ecx
	movl	960(%rsp,%rcx,4), %ecx
	testl	%ecx, %ecx
	setne	%cl
	andb	%cl, %al
	andb	$1, %al
	movzbl	%al, %eax
	movl	%eax, 248(%rsp)
.LBB4_6:
	vmovups	512(%rsp), %ymm0
	movl	428(%rsp), %esi
	movl	240(%rsp), %ecx
	movl	248(%rsp), %eax
	movl	%eax, 220(%rsp)
	movl	%ecx, %edx
	movl	%esi, %ecx
	leal	1(%rcx,%rdx), %ecx
	movl	%ecx, 224(%rsp)
	vmovups	%ymm0, 928(%rsp)
	andl	$7, %ecx
	movl	928(%rsp,%rcx,4), %ecx
	cmpl	$0, %ecx
	movl	%eax, 228(%rsp)
	je	.LBB4_8
	movl	224(%rsp), %ecx
	vmovups	576(%rsp), %ymm0
	movl	220(%rsp), %eax
	testl	%eax, %eax
	setne	%al
	vmovups	%ymm0, 896(%rsp)
	andl	$7, %ecx
	movl	896(%rsp,%rcx,4), %ecx
	testl	%ecx, %ecx
	setne	%cl
	andb	%cl, %al
	andb	$1, %al
	movzbl	%al, %eax
	movl	%eax, 228(%rsp)
.LBB4_8:
	movl	456(%rsp), %esi
	movl	232(%rsp), %eax
	movl	240(%rsp), %edx
	movl	228(%rsp), %ecx
	movl	%ecx, 212(%rsp)
	addl	$2, %edx
	movl	%edx, 216(%rsp)
	addl	$2, %eax
	cmpl	%esi, %eax
	movl	%edx, 432(%rsp)
	movl	%ecx, 436(%rsp)
	movl	%eax, 440(%rsp)
	jne	.LBB4_4
	movl	212(%rsp), %eax
	movl	216(%rsp), %ecx
	movb	462(%rsp), %dl
	testb	$1, %dl
	movl	%ecx, 444(%rsp)
	movl	%eax, %ecx
	movl	%ecx, 448(%rsp)
	movl	%eax, 208(%rsp)
	jne	.LBB4_12
	jmp	.LBB4_10
.LBB4_10:
	vmovups	512(%rsp), %ymm0
	movl	428(%rsp), %edx
	movl	444(%rsp), %ecx
	movl	448(%rsp), %eax
	movl	%eax, 200(%rsp)
	addl	%edx, %ecx
	movl	%ecx, 204(%rsp)
	vmovups	%ymm0, 864(%rsp)
	andl	$7, %ecx
	movl	864(%rsp,%rcx,4), %ecx
	cmpl	$0, %ecx
	movl	%eax, 208(%rsp)
	je	.LBB4_12
	movl	204(%rsp), %ecx
	vmovups	576(%rsp), %ymm0
	movl	200(%rsp), %eax
	testl	%eax, %eax
	setne	%al
	vmovups	%ymm0, 832(%rsp)
	andl	$7, %ecx
	movl	832(%rsp,%rcx,4), %ecx
	testl	%ecx, %ecx
	setne	%cl
	andb	%cl, %al
	andb	$1, %al
	movzbl	%al, %eax
	movl	%eax, 208(%rsp)
.LBB4_12:
	vmovups	384(%rsp), %ymm0
	movb	463(%rsp), %cl
	movl	208(%rsp), %eax
	movl	%eax, 252(%rsp)
	xorl	%eax, %eax
	testb	$1, %cl
	movl	%eax, %ecx
	movl	%ecx, 316(%rsp)
	vmovaps	%ymm0, %ymm1
	vmovups	%ymm1, 320(%rsp)
	movl	%eax, %ecx
	movl	%ecx, 380(%rsp)
	movl	%eax, 156(%rsp)
	vmovups	%ymm0, 160(%rsp)
	jne	.LBB4_14
	jmp	.LBB4_3
.LBB4_13:
	vmovups	256(%rsp), %ymm0
	movl	312(%rsp), %eax
	movb	475(%rsp), %cl
	testb	$1, %cl
	movl	%eax, 156(%rsp)
	vmovaps	%ymm0, %ymm1
	vmovups	%ymm1, 160(%rsp)
	vmovups	%ymm0, 96(%rsp)
	jne	.LBB4_16
	jmp	.LBB4_14
.LBB4_14:
	movl	156(%rsp), %ecx
	vmovups	160(%rsp), %ymm0
	xorl	%eax, %eax
	movl	%ecx, 28(%rsp)
	vmovups	%ymm0, 32(%rsp)
	movl	%eax, 92(%rsp)
.LBB4_15:
	movl	92(%rsp), %eax
	vmovups	32(%rsp), %ymm0
	movl	28(%rsp), %ecx
	movl	468(%rsp), %edx
	movl	252(%rsp), %edi
	movl	428(%rsp), %r8d
	movl	%ecx, %esi
	addl	%r8d, %esi
	vmovups	%ymm0, 672(%rsp)
	andl	$7, %esi
	movl	%edi, 672(%rsp,%rsi,4)
	vmovups	672(%rsp), %ymm0
	addl	$1, %ecx
	addl	$1, %eax
	cmpl	%edx, %eax
	movl	%ecx, 28(%rsp)
	vmovaps	%ymm0, %ymm1
	vmovups	%ymm1, 32(%rsp)
	movl	%eax, 92(%rsp)
	vmovups	%ymm0, 96(%rsp)
	jne	.LBB4_15
.LBB4_16:
	movl	572(%rsp), %ecx
	movl	428(%rsp), %eax
	vmovups	96(%rsp), %ymm0
	addl	%ecx, %eax
	cmpl	$8, %eax
	movl	%eax, 476(%rsp)
	vmovaps	%ymm0, %ymm1
	vmovups	%ymm1, 480(%rsp)
	vmovups	%ymm0, 640(%rsp)
	jl	.LBB4_2
.LBB4_17:
	vmovups	640(%rsp), %ymm0
	movq	%rbp, %rsp
	popq	%rbp
	retq
.Lfunc_end4:
	.size	_Z38sub_group_clustered_reduce_logical_andDv8_ijS_, .Lfunc_end4-_Z38sub_group_clustered_reduce_logical_andDv8_ijS_

	.section	.lrodata.cst8,"aMl",@progbits,8
	.p2align	3, 0x0
.LCPI5_0:
	.quad	8
	.section	.ltext,"axl",@progbits
	.globl	k
	.prefalign	4, .Lfunc_end5, nop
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
	subq	$640, %rsp
	movq	%rsp, %rbx
	movq	%rdi, 72(%rbx)
	movq	%rsi, 80(%rbx)
	movq	%rdx, 88(%rbx)
	movq	24(%rsi), %rcx
	movq	%rdi, %rax
	addq	$16, %rax
	movq	%rax, 96(%rbx)
	movq	184(%rdi), %rdx
	movq	192(%rdi), %r9
	movq	200(%rdi), %r8
	movq	24(%rdi), %r13
	movq	32(%rdi), %r15
	movq	40(%rdi), %r11
	movq	(%rsi), %rax
	movq	8(%rsi), %r12
	movq	16(%rsi), %r14
	movq	%rdx, %r10
	imulq	%rax, %r10
	movq	96(%rbx), %rax
	addq	%r13, %r10
	movq	%r10, 104(%rbx)
	movq	%r9, %r10
	imulq	%r12, %r10
	addq	%r15, %r10
	movq	%r10, 112(%rbx)
	movq	%r8, %r10
	imulq	%r14, %r10
	addq	%r11, %r10
	movq	%r10, 120(%rbx)
	addq	$7, %rdx
	andq	$-8, %rdx
	imulq	%r9, %rdx
	imulq	%r8, %rdx
	xorl	%r8d, %r8d
	testq	%rcx, %rcx
	movq	(%rdi), %r9
	movq	%r9, 128(%rbx)
	movq	8(%rdi), %r9
	movq	%r9, 136(%rbx)
	cmoveq	%rdx, %r8
	addq	$15, %r8
	andq	$-16, %r8
	movq	%rsp, %rdx
	subq	%r8, %rdx
	andq	$-128, %rdx
	movq	%rdx, %rsp
	cmpq	$0, %rcx
	cmoveq	%rdx, %rcx
	movq	%rcx, 144(%rbx)
	movq	232(%rdi), %rcx
	movq	(%rsi), %rdx
	addq	$1, %rdx
	cmpq	%rdx, %rcx
	sete	%cl
	andb	$1, %cl
	movzbl	%cl, %edx
	movq	%rax, %rcx
	addq	$168, %rcx
	movslq	%edx, %rdx
	imulq	$24, %rdx, %rdx
	addq	%rdx, %rcx
	movq	(%rcx), %rcx
	movq	%rcx, 152(%rbx)
	movq	240(%rdi), %rcx
	movq	8(%rsi), %rdx
	addq	$1, %rdx
	cmpq	%rdx, %rcx
	sete	%cl
	andb	$1, %cl
	movzbl	%cl, %edx
	movq	%rax, %rcx
	addq	$168, %rcx
	movslq	%edx, %rdx
	imulq	$24, %rdx, %rdx
	addq	%rdx, %rcx
	addq	$8, %rcx
	movq	(%rcx), %rcx
	movq	%rcx, 160(%rbx)
	movq	248(%rdi), %rcx
	movq	16(%rsi), %rdx
	addq	$1, %rdx
	cmpq	%rdx, %rcx
	sete	%cl
	andb	$1, %cl
	movzbl	%cl, %ecx
	addq	$168, %rax
	movslq	%ecx, %rcx
	imulq	$24, %rcx, %rcx
	addq	%rcx, %rax
	addq	$16, %rax
	movq	(%rax), %rax
	movq	%rax, 168(%rbx)
	leaq	200(%rbx), %rax
	movq	%rax, 176(%rbx)
	leaq	200(%rbx), %rax
	addq	$8, %rax
	movq	%rax, 184(%rbx)
	leaq	200(%rbx), %rax
	addq	$16, %rax
	movq	%rax, 192(%rbx)
	movq	192(%rbx), %rax
	movq	184(%rbx), %rcx
	movq	176(%rbx), %rdx
	movq	$0, (%rdx)
	movq	$0, (%rcx)
	movq	$0, (%rax)
	movq	$0, 224(%rbx)
	movl	$1, 236(%rbx)
.LBB5_2:
	jmp	.LBB5_3
.LBB5_3:
	jmp	.LBB5_4
.LBB5_4:
	movq	144(%rbx), %rcx
	movq	224(%rbx), %rdx
	movq	%rdx, %rsi
	addq	$4, %rsi
	movq	%rcx, %rax
	addq	%rsi, %rax
	movq	%rax, 240(%rbx)
	movq	240(%rbx), %rax
	movq	%rax, 56(%rbx)
	addq	$0, %rdx
	addq	%rdx, %rcx
	movq	%rcx, 248(%rbx)
	movq	248(%rbx), %rcx
	movq	%rcx, 64(%rbx)
	movl	$0, (%rcx)
	movl	$2, (%rax)
.LBB5_5:
	movq	136(%rbx), %rcx
	movq	128(%rbx), %rsi
	movq	64(%rbx), %rax
	movl	(%rax), %edx
	movl	%edx, 52(%rbx)
	movslq	%edx, %rax
	movq	%rsi, 448(%rbx,%rax,8)
	movslq	%edx, %rax
	movq	%rcx, 384(%rbx,%rax,8)
	movslq	%edx, %rax
	movq	448(%rbx,%rax,8), %rcx
	movslq	%edx, %rax
	movslq	%edx, %rsi
	movq	%rcx, 320(%rbx,%rax,8)
	movslq	%edx, %rax
	movq	384(%rbx,%rax,8), %rcx
	movslq	%edx, %rax
	movslq	%edx, %rdx
	movq	%rcx, 256(%rbx,%rax,8)
	movq	64(%rbx), %rdx
	movq	176(%rbx), %rsi
	movq	96(%rbx), %rax
	movq	80(%rbx), %rdi
	movq	216(%rax), %rcx
	movq	(%rdi), %rdi
	addq	$1, %rdi
	cmpq	%rdi, %rcx
	sete	%cl
	andb	$1, %cl
	movzbl	%cl, %ecx
	addq	$168, %rax
	movslq	%ecx, %rcx
	imulq	$24, %rcx, %rcx
	addq	%rcx, %rax
	movq	(%rax), %rax
	movq	%rax, %rdi
	andq	$-8, %rdi
	subq	%rdi, %rax
	movl	$8, %ecx
	cmpq	%rdi, (%rsi)
	cmovbq	%rcx, %rax
	movl	%eax, %ecx
	movl	(%rdx), %eax
	addl	$1, %eax
	movl	%eax, (%rdx)
	cmpl	%ecx, %eax
	jae	.LBB5_8
	jmp	.LBB5_5
.LBB5_8:
	movq	56(%rbx), %rax
	movq	64(%rbx), %rcx
	movl	$0, (%rcx)
	movl	$0, (%rax)
	movq	104(%rbx), %r9
	movq	80(%rbx), %r8
	movq	96(%rbx), %rcx
	movq	40(%rbx), %rdx
	movq	120(%rbx), %rsi
	movq	112(%rbx), %rdi
	movq	144(%rbx), %r10
	movq	88(%rbx), %r11
	vmovups	320(%rbx), %ymm0
	vmovups	352(%rbx), %ymm1
	vmovups	256(%rbx), %ymm2
	vmovups	288(%rbx), %ymm3
	subq	$48, %rsp
	movq	%rsp, %rax
	movq	%r11, 32(%rax)
	movq	%r10, 24(%rax)
	movq	%rdi, (%rax)
	movq	%rsi, 8(%rax)
	movq	%rdx, 16(%rax)
	movabsq	$.LCPI5_0, %rax
	vpbroadcastq	(%rax), %ymm5
	movabsq	$_ZGVbN8vvv___clang_ocl_kern_imp_k, %rax
	xorl	%edx, %edx
	movl	$8, %edi
	leaq	200(%rbx), %rsi
	vmovaps	%ymm5, %ymm4
	callq	*%rax
	addq	$48, %rsp
	movq	152(%rbx), %rcx
	movq	176(%rbx), %rdx
	movq	(%rdx), %rax
	addq	$8, %rax
	movq	%rax, (%rdx)
	cmpq	%rcx, %rax
	jb	.LBB5_14
	movq	160(%rbx), %rcx
	movq	184(%rbx), %rdx
	movq	176(%rbx), %rax
	movq	$0, (%rax)
	movq	(%rdx), %rax
	addq	$1, %rax
	movq	%rax, (%rdx)
	cmpq	%rcx, %rax
	jb	.LBB5_14
	movq	168(%rbx), %rcx
	movq	192(%rbx), %rdx
	movq	184(%rbx), %rax
	movq	$0, (%rax)
	movq	(%rdx), %rax
	addq	$1, %rax
	movq	%rax, (%rdx)
	cmpq	%rcx, %rax
	jb	.LBB5_14
	movq	192(%rbx), %rax
	movq	$0, (%rax)
	movq	$0, 224(%rbx)
	movl	$0, 236(%rbx)
	jmp	.LBB5_15
.LBB5_14:
	movq	224(%rbx), %rax
	addq	$8, %rax
	movq	%rax, 224(%rbx)
	jmp	.LBB5_2
.LBB5_15:
	jmp	.LBB5_16
.LBB5_16:
	movq	144(%rbx), %rcx
	movq	224(%rbx), %rdx
	movq	%rdx, %rsi
	addq	$4, %rsi
	movq	%rcx, %rax
	addq	%rsi, %rax
	movq	%rax, 240(%rbx)
	movq	240(%rbx), %rax
	addq	$0, %rdx
	addq	%rdx, %rcx
	movq	%rcx, 248(%rbx)
	movq	248(%rbx), %rcx
	movl	$0, (%rcx)
	movl	$1, (%rax)
	leaq	-40(%rbp), %rsp
	popq	%rbx
	popq	%r12
	popq	%r13
	popq	%r14
	popq	%r15
	popq	%rbp
	vzeroupper
	retq
.Lfunc_end5:
	.size	k, .Lfunc_end5-k

	.type	.L.str.14,@object
	.section	.lrodata.str1.1,"aMSl",@progbits,1
.L.str.14:
	.asciz	"Scalar sub_group_clustered_reduce_logical_and execution breaks subgroup semantics!"
	.size	.L.str.14, 83

	.ident	"Intel(R) oneAPI DPC++/C++ Compiler 2026.2.0 (2026.2.0.20261001)"
	.section	".note.GNU-stack","",@progbits
