; Puts a folder on the computer's PATH, and takes it off.
; NSIS's own strings end at 1,024 characters, so the PATH is only ever held in memory from Windows.

!include LogicLib.nsh
!include WinMessages.nsh

!define PATH_VALUE 'p -2147483646, w "SYSTEM\CurrentControlSet\Control\Session Manager\Environment", w "Path"'
!define TEXT_UNEXPANDED 0x10000006 ; RRF_RT_REG_SZ | RRF_RT_REG_EXPAND_SZ | RRF_NOEXPAND

; Leaves ";PATH;" at $1, with room for one more folder, and the value's type in $2.
; $3 is 0 only if it was read. $4 is then where ";folder;" stands in it, or 0.
!macro ReadPath folder
    System::Call 'advapi32::RegGetValueW(${PATH_VALUE}, i ${TEXT_UNEXPANDED}, p 0, p 0, *i .r0)'
    IntOp $1 $0 + ${NSIS_MAX_STRLEN}
    IntOp $1 $1 * 2
    System::Alloc $1
    Pop $1
    System::Call 'kernel32::lstrcpyW(p r1, w ";")'
    IntPtrOp $5 $1 + 2
    System::Call 'advapi32::RegGetValueW(${PATH_VALUE}, i ${TEXT_UNEXPANDED}, *i .r2, p r5, *i r0) i .r3'
    System::Call 'kernel32::lstrcatW(p r1, w ";")'
    StrCpy $6 ";${folder};"
    System::Call 'shlwapi::StrStrIW(p r1, w r6) p .r4'
!macroend

; Stores what stands between the outer semicolons at $1, and tells the desktop.
!macro WritePath
    System::Call 'kernel32::lstrlenW(p r1) i .r0'
    IntOp $0 $0 - 1
    IntOp $0 $0 * 2
    IntPtrOp $4 $1 + $0
    System::Call '*$4(&i2 0)'
    System::Call 'advapi32::RegSetKeyValueW(${PATH_VALUE}, i r2, p r5, i r0)'
    SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=5000
!macroend

!macro AddToPath folder
    !insertmacro ReadPath "${folder}"
    ${If} $3 == 0
    ${AndIf} $4 == 0
        StrCpy $6 "${folder};"
        System::Call 'kernel32::lstrcatW(p r1, w r6)'
        !insertmacro WritePath
    ${EndIf}
    System::Free $1
!macroend

!macro RemoveFromPath folder
    !insertmacro ReadPath "${folder}"
    ${If} $3 == 0
    ${AndIf} $4 != 0
        ; What follows the folder moves up, with its closing null.
        StrLen $6 ";${folder}"
        IntOp $6 $6 * 2
        IntPtrOp $6 $4 + $6
        System::Call 'kernel32::lstrlenW(p r6) i .r0'
        IntOp $0 $0 + 1
        IntOp $0 $0 * 2
        System::Call 'kernel32::RtlMoveMemory(p r4, p r6, p r0)'
        !insertmacro WritePath
    ${EndIf}
    System::Free $1
!macroend
