; Function Attrs: convergent norecurse nounwind
define dso_local spir_kernel void @k(ptr noundef align 4 %out, i32 noundef %n) #0 !kernel_arg_addr_space !5 !kernel_arg_access_qual !6 !kernel_arg_type !7 !kernel_arg_base_type !7 !kernel_arg_type_qual !8 !kernel_arg_name !9 {
entry:
  call void @_Z7barrierj(i32 noundef 1) #4
  br label %do.body

do.body:                                          ; preds = %for.cond.cleanup, %entry
  %x0.0 = phi i32 [ 1, %entry ], [ %x0.1, %for.cond.cleanup ]
  %x1.0 = phi i32 [ 0, %entry ], [ %inc, %for.cond.cleanup ]
  %inc = add i32 %x1.0, 1
  br label %for.cond

for.cond:                                         ; preds = %for.body, %do.body
  %x0.1 = phi i32 [ %x0.0, %do.body ], [ %add, %for.body ]
  %i.0 = phi i32 [ 0, %do.body ], [ %inc1, %for.body ]
  %cmp = icmp ult i32 %i.0, 4
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  %call = call i64 @_Z13get_global_idj(i32 noundef 0) #5
  %conv = trunc i64 %call to i32
  %cmp2 = icmp ult i32 %inc, %conv
  br i1 %cmp2, label %do.body, label %do.end, !llvm.loop !10

for.body:                                         ; preds = %for.cond
  %mul = mul i32 %x0.1, 3
  %add = add i32 %mul, %n
  %inc1 = add i32 %i.0, 1
  br label %for.cond, !llvm.loop !12

do.end:                                           ; preds = %for.cond.cleanup
  %call4 = call i64 @_Z13get_global_idj(i32 noundef 0) #5
  %arrayidx = getelementptr inbounds i32, ptr %out, i64 %call4
  store i32 %x0.1, ptr %arrayidx, align 4, !tbaa !13
  ret void
}
