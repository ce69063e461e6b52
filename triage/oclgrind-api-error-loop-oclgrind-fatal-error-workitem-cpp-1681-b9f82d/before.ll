; Preheader:
entry:
  call void @llvm.dbg.value(metadata i32 addrspace(1)* %out, metadata !16, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !24
  %call = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #3, !dbg !25
  %conv = trunc i64 %call to i32, !dbg !26
  call void @llvm.dbg.value(metadata i32 %conv, metadata !17, metadata !DIExpression(DW_OP_constu, 1, DW_OP_shl, DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value)), !dbg !24
  call void @llvm.dbg.value(metadata i32 0, metadata !18, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !24
  br label %while.cond, !dbg !27

; Loop:
while.cond:                                       ; preds = %while.cond, %entry
  %x0.0.in = phi i32 [ %conv, %entry ], [ %x0.0, %while.cond ]
  %x1.0 = phi i32 [ 0, %entry ], [ %inc, %while.cond ], !dbg !24
  %x0.0 = shl i32 %x0.0.in, 1, !dbg !24
  call void @llvm.dbg.value(metadata i32 %x1.0, metadata !18, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !24
  call void @llvm.dbg.value(metadata i32 %x0.0, metadata !17, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !24
  %tobool.not = icmp eq i32 %x0.0, 0, !dbg !27
  call void @llvm.dbg.value(metadata i32 %x0.0, metadata !17, metadata !DIExpression(DW_OP_constu, 1, DW_OP_shl, DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef, DW_OP_stack_value)), !dbg !24
  %inc = add i32 %x1.0, 1, !dbg !28
  call void @llvm.dbg.value(metadata i32 %inc, metadata !18, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !24
  br i1 %tobool.not, label %while.end, label %while.cond, !dbg !27, !llvm.loop !30

; Exit blocks
while.end:                                        ; preds = %while.cond
  %x1.0.lcssa = phi i32 [ %x1.0, %while.cond ], !dbg !24
  store i32 %x1.0.lcssa, i32 addrspace(1)* %out, align 4, !dbg !32, !tbaa !33
  ret void, !dbg !37
