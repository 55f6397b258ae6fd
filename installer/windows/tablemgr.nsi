; The Windows set-up program. Build it with: py installer\package.py windows
; The records live in each user's own folder, which neither installing nor uninstalling touches.

!ifdef WINE
    ; A 64-bit Wine runs no 32-bit program. The lighter compression saves minutes.
    Target amd64-unicode
    SetCompressor zlib
!else
    Unicode true
    SetCompressor /SOLID lzma
!endif
ManifestDPIAware true
RequestExecutionLevel admin

!include MUI2.nsh
!include LogicLib.nsh
!include x64.nsh
!include "${__FILEDIR__}\path.nsh"

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\tablemgr"

Name "tablemgr"
OutFile "${OUTPUT}"
InstallDir "$PROGRAMFILES64\tablemgr"

; There is no page for choosing a folder: uninstalling deletes subfolders, which must be ours.
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Italian
!insertmacro MUI_LANGUAGE French

LangString NEEDS_64_BITS ${LANG_ENGLISH} "tablemgr needs 64-bit Windows."
LangString NEEDS_64_BITS ${LANG_ITALIAN} "tablemgr richiede Windows a 64 bit."
LangString NEEDS_64_BITS ${LANG_FRENCH} "tablemgr nécessite Windows 64 bits."
LangString STILL_OPEN ${LANG_ENGLISH} "tablemgr is open. Close it, then try again."
LangString STILL_OPEN ${LANG_ITALIAN} "tablemgr è aperto. Chiudilo e riprova."
LangString STILL_OPEN ${LANG_FRENCH} "tablemgr est ouvert. Fermez-le, puis réessayez."

; Windows will not open a running program for writing.
!macro StopIfRunning program
    ${If} ${FileExists} "$INSTDIR\${program}"
        ClearErrors
        FileOpen $0 "$INSTDIR\${program}" a
        ${If} ${Errors}
            MessageBox MB_ICONSTOP "$(STILL_OPEN)" /SD IDOK
            Abort
        ${EndIf}
        FileClose $0
    ${EndIf}
!macroend

!macro RemoveProgram
    SetRegView 64
    SetShellVarContext all
    !insertmacro StopIfRunning tablemgrw.exe
    !insertmacro StopIfRunning tablemgr.exe
    RMDir /r "$INSTDIR\_internal"
    RMDir /r "$INSTDIR\licences"
    Delete "$INSTDIR\tablemgr.exe"
    Delete "$INSTDIR\tablemgrw.exe"
!macroend

Function .onInit
    ${IfNot} ${RunningX64}
        MessageBox MB_ICONSTOP "$(NEEDS_64_BITS)" /SD IDOK
        Abort
    ${EndIf}
FunctionEnd

Section
    ; An earlier version's libraries must not mix with these.
    !insertmacro RemoveProgram
    SetOutPath "$INSTDIR"
    File /r "${BUNDLE}\*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SMPROGRAMS\tablemgr.lnk" "$INSTDIR\tablemgrw.exe"
    WriteRegStr HKLM "${UNINSTALL_KEY}" DisplayName "tablemgr"
    WriteRegStr HKLM "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKLM "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\tablemgrw.exe"
    WriteRegStr HKLM "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKLM "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKLM "${UNINSTALL_KEY}" NoModify 1
    WriteRegDWORD HKLM "${UNINSTALL_KEY}" NoRepair 1
    !insertmacro AddToPath "$INSTDIR"
SectionEnd

Section Uninstall
    !insertmacro RemoveProgram
    !insertmacro RemoveFromPath "$INSTDIR"
    Delete "$SMPROGRAMS\tablemgr.lnk"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    DeleteRegKey HKLM "${UNINSTALL_KEY}"
SectionEnd
