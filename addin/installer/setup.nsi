; The per-user installer. nsis.py defines STAGE, SETUP, VERSION, KILOBYTES, COMPRESSED and SIGNED.
; `crossfoot-addin install` places the add-in and the Start-menu entries, as it does under pip.

Target amd64-unicode
!pragma warning warning 9000 ; Against the name setup.exe, which is for the builder to choose.
!ifdef COMPRESSED
  SetCompressor /SOLID lzma
!else
  SetCompress off
!endif
!ifdef SIGNED
  !finalize 'sh -c "$SIGN" sign "%1"' = 0
  !uninstfinalize 'sh -c "$SIGN" sign "%1"' = 0
!endif

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define APPS_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Crossfoot"
!define ADDIN "$APPDATA\Microsoft\Excel\XLSTART\Crossfoot.xlam"
!define MENU "$APPDATA\Microsoft\Windows\Start Menu\Programs\Crossfoot"
!define RUNTIME "$INSTDIR\runtime"
!define PREVIOUS "$INSTDIR\runtime.previous"
!define EXIT_FAILED 2
!define EXIT_IN_USE 3

Name "Crossfoot"
OutFile "${SETUP}"
BrandingText "Crossfoot ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\Crossfoot"
InstallDirRegKey HKCU "${APPS_KEY}" "InstallLocation"
RequestExecutionLevel user
ManifestDPIAware true
AllowSkipFiles off

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "Crossfoot"
VIAddVersionKey FileDescription "Crossfoot set-up"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey ProductVersion "${VERSION}"
VIAddVersionKey LegalCopyright "MIT licence"

!define MUI_ICON "${STAGE}/icon.ico"
!define MUI_UNICON "${STAGE}/icon.ico"
!define MUI_WELCOMEFINISHPAGE_BITMAP "side.bmp"
!define MUI_WELCOMEPAGE_TITLE "Install Crossfoot"
!define MUI_WELCOMEPAGE_TEXT "Crossfoot adds a tab to Excel that imports tables from PDFs and \
  checks them against their printed totals.$\n$\nIt is installed for you alone. It needs no \
  administrator and no internet connection, and your PDFs never leave this computer."
!define MUI_FINISHPAGE_TITLE "Crossfoot is installed"
!define MUI_FINISHPAGE_TEXT "Start Excel, or restart it if it is open.$\n$\nOn the Crossfoot \
  tab, choose Check set-up once, and then Import PDF table."
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Crossfoot will be removed. Your workbooks are not touched, \
  and their tables stay as they are."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro Fail text
  FileOpen $2 "$TEMP\Crossfoot-setup.log" w ; For a silent run, which shows no message.
  FileWriteUTF16LE /BOM $2 "${text}"
  FileClose $2
  MessageBox MB_OK|MB_ICONSTOP "${text}" /SD IDOK
  SetErrorLevel ${EXIT_FAILED}
  Abort
!macroend

; A program's file cannot be opened for writing while it runs.
!macro NoteIfRunning program
  ${If} ${FileExists} "${RUNTIME}\${program}"
    ClearErrors
    FileOpen $0 "${RUNTIME}\${program}" a
    ${IfThen} ${Errors} ${|} StrCpy $1 "every Crossfoot window" ${|}
    FileClose $0
  ${EndIf}
!macroend

; Waits until no program holds the add-in or the runtime. A silent run changes nothing and exits.
!macro WaitUntilUnused
  ${Do}
    StrCpy $1 ""
    !insertmacro NoteIfRunning python.exe
    !insertmacro NoteIfRunning pythonw.exe
    FindWindow $0 "XLMAIN"
    ${If} $0 <> 0
    ${AndIf} ${FileExists} "${ADDIN}"
      StrCpy $1 "Excel"
    ${EndIf}
    ${IfThen} $1 == "" ${|} ${Break} ${|}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
        "Save your work and close $1, then choose Retry." /SD IDCANCEL IDCANCEL`
      SetErrorLevel ${EXIT_IN_USE}
      Quit
    ${EndIf}
  ${Loop}
!macroend

!macro RemoveEverything
  ; Not by `crossfoot-addin uninstall`: a runtime that is broken or blocked must go too.
  Delete "${ADDIN}"
  Delete "${MENU}\*.lnk"
  RMDir "${MENU}"
  DeleteRegKey HKCU "Software\Crossfoot"

  ; Folders go only when empty, in case a workbook was saved in one.
  Delete "$LOCALAPPDATA\Crossfoot\crossfoot.log"
  Delete "$LOCALAPPDATA\Crossfoot\settings.ini"
  RMDir /r "$LOCALAPPDATA\Crossfoot\gen_py"
  RMDir /r "$LOCALAPPDATA\Crossfoot\kept"
  RMDir "$LOCALAPPDATA\Crossfoot"
  RMDir /r "${RUNTIME}"
  RMDir /r "${PREVIOUS}"
  RMDir /r "$INSTDIR\licences"
  Delete "$INSTDIR\crossfoot.cmd"
  Delete "$INSTDIR\crossfoot-addin.cmd"
  Delete "$INSTDIR\icon.ico"
  Delete "$INSTDIR\Uninstall.exe"
  SetOutPath "$TEMP"
  RMDir "$INSTDIR"
  DeleteRegKey HKCU "${APPS_KEY}"
!macroend

Function .onInit
  ${IfNot} ${AtLeastWin10}
    !insertmacro Fail "Crossfoot needs Windows 10 or later."
  ${EndIf}
  ; Upgrading and uninstalling remove whole folders, which must therefore be ours.
  ${IfNot} ${FileExists} "$INSTDIR\crossfoot-addin.cmd"
    ${If} ${FileExists} "${RUNTIME}"
    ${OrIf} ${FileExists} "$INSTDIR\licences"
      !insertmacro Fail "$INSTDIR holds another program's files. Choose an empty folder."
    ${EndIf}
  ${EndIf}
FunctionEnd

Var Replacing

Section
  !insertmacro WaitUntilUnused
  SetOutPath "$INSTDIR"
  File "${STAGE}/*.cmd" "${STAGE}/icon.ico"
  WriteUninstaller "$INSTDIR\Uninstall.exe"

  ; The old runtime is kept until the new one has run, so that a failed upgrade loses nothing.
  ${If} ${FileExists} "${RUNTIME}"
    RMDir /r "${PREVIOUS}"
    ClearErrors
    Rename "${RUNTIME}" "${PREVIOUS}"
    ${If} ${Errors}
      !insertmacro Fail "Crossfoot's files are in use. Restart the computer, then try again."
    ${EndIf}
  ${EndIf}
  StrCpy $Replacing 1
  DetailPrint "Copying files"
  SetDetailsPrint none
  File /r "${STAGE}/runtime"

  nsExec::ExecToStack '"${RUNTIME}\python.exe" -m crossfoot_addin install'
  Pop $0 ; The exit code
  Pop $1 ; What it printed
  ${If} $0 != 0
    !insertmacro Fail "Crossfoot could not be added to Excel. Your organisation may stop programs \
      from running in $INSTDIR.$\n$\n$1"
  ${EndIf}
  StrCpy $Replacing 0
  RMDir /r "${PREVIOUS}"
  RMDir /r "$INSTDIR\licences"
  File /r "${STAGE}/licences"
  SetDetailsPrint both

  WriteRegStr HKCU "${APPS_KEY}" DisplayName "Crossfoot"
  WriteRegStr HKCU "${APPS_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${APPS_KEY}" DisplayIcon "$INSTDIR\icon.ico"
  WriteRegStr HKCU "${APPS_KEY}" Publisher "Crossfoot"
  WriteRegStr HKCU "${APPS_KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${APPS_KEY}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegStr HKCU "${APPS_KEY}" QuietUninstallString '"$INSTDIR\Uninstall.exe" /S'
  WriteRegDWORD HKCU "${APPS_KEY}" EstimatedSize ${KILOBYTES}
  WriteRegDWORD HKCU "${APPS_KEY}" NoModify 1
  WriteRegDWORD HKCU "${APPS_KEY}" NoRepair 1
SectionEnd

Function .onInstFailed
  ${IfThen} $Replacing <> 1 ${|} Return ${|}
  ${If} ${FileExists} "${PREVIOUS}"
    SetOutPath "$INSTDIR"
    RMDir /r "${RUNTIME}"
    Rename "${PREVIOUS}" "${RUNTIME}"
  ${Else}
    !insertmacro RemoveEverything
  ${EndIf}
FunctionEnd

Section Uninstall
  ; An uninstaller that was copied elsewhere would take that folder for its own.
  ${IfNot} ${FileExists} "$INSTDIR\crossfoot-addin.cmd"
    !insertmacro Fail "Crossfoot is not installed in $INSTDIR."
  ${EndIf}
  !insertmacro WaitUntilUnused
  SetDetailsPrint none
  !insertmacro RemoveEverything
  SetDetailsPrint both
SectionEnd
