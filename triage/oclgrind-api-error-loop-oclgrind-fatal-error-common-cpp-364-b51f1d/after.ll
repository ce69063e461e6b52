; Preheader:
entry:
  call void @llvm.dbg.value(metadata i32 addrspace(1)* %out, metadata !15, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !23
  call void @llvm.dbg.value(metadata i32 %n, metadata !16, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !23
  call void @llvm.dbg.value(metadata i32 0, metadata !17, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !23
  %0 = zext i32 %n to i33, !dbg !24
  %1 = add i32 %n, -1, !dbg !24
  %2 = zext i32 %1 to i33, !dbg !24
  %3 = mul i33 %0, %2, !dbg !24
  %4 = lshr i33 %3, 1, !dbg !24
  %5 = trunc i33 %4 to i32, !dbg !24
  br label %while.cond, !dbg !24

; Loop:
while.cond:                                       ; preds = %while.body, %entry
  %n.addr.0 = phi i32 [ %n, %entry ], [ %dec, %while.body ]
  call void @llvm.dbg.value(metadata i32 undef, metadata !17, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !23
  call void @llvm.dbg.value(metadata i32 %n.addr.0, metadata !16, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !23
  br i1 true, label %while.end, label %while.body, !dbg !24

while.body:                                       ; preds = %while.cond
  call void @llvm.dbg.value(metadata !DIArgList(i32 undef, i32 %n.addr.0), metadata !17, metadata !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value)), !dbg !23
  %dec = add i32 %n.addr.0, -1, !dbg !25
  call void @llvm.dbg.value(metadata i32 %dec, metadata !16, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !23
  br label %while.cond, !dbg !24, !llvm.loop !27

; Exit blocks
while.end:                                        ; preds = %while.cond
  %6 = mul i32 %n, %n, !dbg !24
  %7 = sub i32 %6, %5, !dbg !24
  store i32 %7, i32 addrspace(1)* %out, align 4, !dbg !29, !tbaa !30
  ret void, !dbg !34
