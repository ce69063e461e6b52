define void @cs_variant(ptr noalias %0, ptr noalias %1, i32 %2, i32 %3, i32 %4, i32 %5, i32 %6, i32 %7, i32 %8, i32 %9, i32 %10, i32 %11, i32 %12, ptr noalias %13, ptr noalias %14) {
entry:
  %15 = mul i32 %3, %2
  %16 = mul i32 %15, %4
  %17 = and i32 %16, 7
  %18 = add i32 %16, 7
  %19 = lshr i32 %18, 3
  br label %loop_begin

loop_begin:                                       ; preds = %endif-block.cont, %entry
  %loop_counter.0 = phi i32 [ 0, %entry ], [ %43, %endif-block.cont ]
  %20 = icmp ne i32 %17, 0
  %21 = add nsw i32 %19, -1
  %22 = icmp eq i32 %loop_counter.0, %21
  %23 = and i1 %20, %22
  br i1 %23, label %loop_begin1.preheader, label %endif-block

loop_begin1.preheader:                            ; preds = %loop_begin
  br label %loop_begin1

loop_begin1:                                      ; preds = %loop_begin1.preheader, %loop_begin1
  %loop_counter2.0 = phi i32 [ %25, %loop_begin1 ], [ %17, %loop_begin1.preheader ]
  %mask.1 = phi <8 x i32> [ %24, %loop_begin1 ], [ splat (i32 -1), %loop_begin1.preheader ]
  %24 = insertelement <8 x i32> %mask.1, i32 0, i32 %loop_counter2.0
  %25 = add nuw nsw i32 %loop_counter2.0, 1
  %26 = add i32 %25, -1
  %27 = icmp samesign ugt i32 %26, 6
  br i1 %27, label %endif-block.loopexit, label %loop_begin1

endif-block.loopexit:                             ; preds = %loop_begin1
  br label %endif-block

endif-block:                                      ; preds = %endif-block.loopexit, %loop_begin
  %mask.0 = phi <8 x i32> [ splat (i32 -1), %loop_begin ], [ %24, %endif-block.loopexit ]
  %28 = getelementptr i8, ptr %1, i64 8
  %29 = load i32, ptr %28, align 4
  %.not = icmp ult i32 %29, 2
  br i1 %.not, label %endif-block.cont8, label %endif-block.then9

endif-block.then9:                                ; preds = %endif-block
  %30 = load ptr, ptr %1, align 8
  %ssa_1.then.val = load i64, ptr %30, align 8
  %31 = add i64 %ssa_1.then.val, 32
  br label %endif-block.cont8

endif-block.cont8:                                ; preds = %endif-block, %endif-block.then9
  %ssa_1 = phi i64 [ %31, %endif-block.then9 ], [ 32, %endif-block ]
  %32 = load i32, ptr %28, align 4
  %33 = icmp ugt i32 %32, 3
  br i1 %33, label %endif-block.then, label %endif-block.cont

endif-block.then:                                 ; preds = %endif-block.cont8
  %34 = load ptr, ptr %1, align 8
  %35 = getelementptr i8, ptr %34, i64 8
  %ssa_3.then.val = load i64, ptr %35, align 8
  br label %endif-block.cont

endif-block.cont:                                 ; preds = %endif-block.cont8, %endif-block.then
  %ssa_3 = phi i64 [ %ssa_3.then.val, %endif-block.then ], [ 0, %endif-block.cont8 ]
  %36 = insertelement <8 x i64> poison, i64 %ssa_3, i64 0
  %37 = shufflevector <8 x i64> %36, <8 x i64> poison, <8 x i32> zeroinitializer
  %38 = inttoptr i64 %ssa_1 to ptr
  %ssa_6 = load i32, ptr %38, align 4
  %39 = insertelement <8 x i32> poison, i32 %ssa_6, i64 0
  %40 = shufflevector <8 x i32> %39, <8 x i32> poison, <8 x i32> zeroinitializer
  %41 = inttoptr <8 x i64> %37 to <8 x ptr>
  %42 = icmp ne <8 x i32> %mask.0, zeroinitializer
  call void @llvm.masked.scatter.v8i32.v8p0(<8 x i32> %40, <8 x ptr> align 4 %41, <8 x i1> %42) #1
  %43 = add i32 %loop_counter.0, 1
  %.not11 = icmp ult i32 %43, %19
  br i1 %.not11, label %loop_begin, label %skip

skip:                                             ; preds = %endif-block.cont
  ret void
}
