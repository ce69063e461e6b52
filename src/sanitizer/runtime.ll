; The functions that the checks call. A variable without an address space has one copy for each work-item in Oclgrind.

declare spir_func void @_Z7barrierj(i32)
declare spir_func i64 @_Z12get_local_idj(i32)
declare void @llvm.memcpy.p0i8.p2i8.i64(i8*, i8 addrspace(2)*, i64, i1)
declare void @llvm.memcpy.p3i8.p2i8.i64(i8 addrspace(3)*, i8 addrspace(2)*, i64, i1)

@clfuzz.uninitialised = addrspace(2) constant [256 x i32] [$UNINITIALISED]
@clfuzz.unspecified = addrspace(2) constant [128 x i8] c"$UNSPECIFIED"
; How often each site has been reported.
@clfuzz.reports = addrspace(1) global [$SITES x i8] zeroinitializer
; How many values this work-item has checked for initialisation.
@clfuzz.reads = global i64 0
; A hash table of this work-item's stores: the address of an 8-byte word with its space, the epoch, the type with a mask of
; the bytes, and the site. Raising the epoch of a space makes its entries invalid.
@clfuzz.stores = global [128 x <4 x i64>] zeroinitializer
@clfuzz.epochs = global [8 x i64] zeroinitializer

; Reads from the address 0xC1F0DDDDDDSSSSSS, with the detail and the site, the first four times that a site fails.
define spir_func void @clfuzz.report(i64 %site, i64 %detail) {
  %at = getelementptr [$SITES x i8], [$SITES x i8] addrspace(1)* @clfuzz.reports, i64 0, i64 %site
  %count = load i8, i8 addrspace(1)* %at
  %is_early = icmp ult i8 %count, 4
  br i1 %is_early, label %report, label %done
report:
  %next = add i8 %count, 1
  store i8 %next, i8 addrspace(1)* %at
  %short = and i64 %detail, u0xFFFFFF
  %high = shl i64 %short, 24
  %both = or i64 %high, %site
  %address = or i64 %both, u0xC1F0000000000000
  %invalid = inttoptr i64 %address to i8 addrspace(1)*
  %nothing = load volatile i8, i8 addrspace(1)* %invalid
  br label %done
done:
  ret void
}

; Copies the pattern to private memory, or in a work-group's first work-item to local memory.
define spir_func void @clfuzz.fill(i64 %start, i1 %is_local, i64 %size, i64 %seed) {
entry:
  br i1 %is_local, label %elect, label %loop
elect:
  %x = call spir_func i64 @_Z12get_local_idj(i32 0)
  %y = call spir_func i64 @_Z12get_local_idj(i32 1)
  %z = call spir_func i64 @_Z12get_local_idj(i32 2)
  %xy = or i64 %x, %y
  %xyz = or i64 %xy, %z
  %is_first = icmp eq i64 %xyz, 0
  br i1 %is_first, label %loop, label %done
loop:
  %filled = phi i64 [0, %entry], [0, %elect], [%further, %copied]
  %left = sub i64 %size, %filled
  %is_last = icmp ule i64 %left, 512
  %length = select i1 %is_last, i64 %left, i64 512
  %address = add i64 %start, %filled
  %word = and i64 %seed, 127
  %words = getelementptr [256 x i32], [256 x i32] addrspace(2)* @clfuzz.uninitialised, i64 0, i64 %word
  %from = bitcast i32 addrspace(2)* %words to i8 addrspace(2)*
  br i1 %is_local, label %local, label %private
local:
  %to.local = inttoptr i64 %address to i8 addrspace(3)*
  call void @llvm.memcpy.p3i8.p2i8.i64(i8 addrspace(3)* %to.local, i8 addrspace(2)* %from, i64 %length, i1 false)
  br label %copied
private:
  %to.private = inttoptr i64 %address to i8*
  call void @llvm.memcpy.p0i8.p2i8.i64(i8* %to.private, i8 addrspace(2)* %from, i64 %length, i1 false)
  br label %copied
copied:
  %further = add i64 %filled, 512
  br i1 %is_last, label %done, label %loop
done:
  ret void
}

; Real data can have the signature of one run. The detail identifies the read, so that the two runs can be compared.
define spir_func void @clfuzz.check_initialised(i64 %value, i64 %bits, i64 %address, i64 %site) {
  %count = load i64, i64* @clfuzz.reads
  %next = add i64 %count, 1
  store i64 %next, i64* @clfuzz.reads
  %offset = and i64 %address, 3
  %shift = shl i64 %offset, 3
  %placed = shl i64 %value, %shift
  %difference = xor i64 %placed, $SIGNATURE
  %covered = shl i64 %bits, %shift
  %mask = and i64 %covered, u0xFFFFFF
  %masked = and i64 %difference, %mask
  %is_equal = icmp eq i64 %masked, 0
  br i1 %is_equal, label %equal, label %pass
equal:
  %is_top_byte = icmp eq i64 %mask, 0
  br i1 %is_top_byte, label %pass, label %fail
fail:
  call spir_func void @clfuzz.report(i64 %site, i64 %count)
  ret void
pass:
  ret void
}

define spir_func void @clfuzz.forget(i64 %space) {
  %at = getelementptr [8 x i64], [8 x i64]* @clfuzz.epochs, i64 0, i64 %space
  %epoch = load i64, i64* %at
  %next = add i64 %epoch, 1
  store i64 %next, i64* %at
  ret void
}

; Remembers a store, or checks a load against the last store to its word. The detail is the site of that store.
define spir_func void @clfuzz.access(i64 %address, i64 %space, i64 %mask, i64 %type, i64 %site, i1 %is_store) {
  %word = and i64 %address, -8
  %key = or i64 %word, %space
  %hash = mul i64 %key, u0x9E3779B97F4A7C15
  %slot = lshr i64 %hash, 57
  %at = getelementptr [128 x <4 x i64>], [128 x <4 x i64>]* @clfuzz.stores, i64 0, i64 %slot
  %offset = and i64 %address, 7
  %bytes = shl i64 %mask, %offset
  %epoch.at = getelementptr [8 x i64], [8 x i64]* @clfuzz.epochs, i64 0, i64 %space
  %epoch = load i64, i64* %epoch.at
  br i1 %is_store, label %store, label %load
store:
  %tag = shl i64 %type, 16
  %tagged = or i64 %tag, %bytes
  %entry.0 = insertelement <4 x i64> zeroinitializer, i64 %key, i32 0
  %entry.1 = insertelement <4 x i64> %entry.0, i64 %epoch, i32 1
  %entry.2 = insertelement <4 x i64> %entry.1, i64 %tagged, i32 2
  %entry.3 = insertelement <4 x i64> %entry.2, i64 %site, i32 3
  store <4 x i64> %entry.3, <4 x i64>* %at, align 8
  ret void
load:
  %entry = load <4 x i64>, <4 x i64>* %at, align 8
  %old.key = extractelement <4 x i64> %entry, i32 0
  %is_same_word = icmp eq i64 %old.key, %key
  br i1 %is_same_word, label %compare, label %pass
compare:
  %old.epoch = extractelement <4 x i64> %entry, i32 1
  %old.tagged = extractelement <4 x i64> %entry, i32 2
  %old.type = lshr i64 %old.tagged, 16
  %shared = and i64 %old.tagged, %bytes
  %is_current = icmp eq i64 %old.epoch, %epoch
  %overlaps = icmp ne i64 %shared, 0
  %differs = icmp ne i64 %old.type, %type
  %is_read = and i1 %is_current, %overlaps
  %bad = and i1 %is_read, %differs
  br i1 %bad, label %fail, label %pass
fail:
  %old.site = extractelement <4 x i64> %entry, i32 3
  call spir_func void @clfuzz.report(i64 %site, i64 %old.site)
  ret void
pass:
  ret void
}
