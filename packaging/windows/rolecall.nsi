; The Windows installer. installer.py compiles it, and defines VERSION, APP, ICON, BANNER and OUT.
; It installs for one user, so it needs no administrator. /S installs or removes without asking.

; Debian's NSIS can make a 64-bit installer, which runs under a Wine that has no 32-bit half.
!if /FileExists "${NSISDIR}\Stubs\lzma_solid-amd64-unicode"
  Target amd64-unicode
!else
  Target x86-unicode
!endif
SetCompressor /SOLID lzma
RequestExecutionLevel user
ManifestDPIAware true

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include x64.nsh

!define CLASSES "Software\Classes"
!define PROGRAMS "Software\Microsoft\Windows\CurrentVersion\Uninstall"
!define ENTRY "${PROGRAMS}\Rolecall"
!define OPEN '"$INSTDIR\rolecall.exe" open "%1"'

Name Rolecall
OutFile "${OUT}"
BrandingText "Rolecall ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\Rolecall"
InstallDirRegKey HKCU "${ENTRY}" InstallLocation
VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName Rolecall
VIAddVersionKey FileDescription "Rolecall Setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "The Rolecall authors"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${BANNER}"
!define MUI_WELCOMEPAGE_TITLE "Install Rolecall ${VERSION}"
!define MUI_WELCOMEPAGE_TEXT "Rolecall builds characters and runs fights for tabletop games.$\r$\n$\r$\n\
  It is installed for you alone, and needs no administrator.$\r$\n$\r$\n\
  An earlier version is replaced. Your characters and campaigns stay as they are."
!define MUI_FINISHPAGE_TITLE "Rolecall is installed"
!define MUI_FINISHPAGE_TEXT "You will find it in the Start menu."
!define MUI_FINISHPAGE_RUN "$INSTDIR\rolecall.exe"
!define MUI_FINISHPAGE_RUN_TEXT "&Open Rolecall now"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program. Your characters, campaigns and backups stay in \
  $LOCALAPPDATA\Rolecall."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; The suffixes of transfer/file_types.py that belong to other programs.
!macro ForEachSuffix DO
  !insertmacro ${DO} .txt
  !insertmacro ${DO} .md
  !insertmacro ${DO} .html
  !insertmacro ${DO} .htm
  !insertmacro ${DO} .csv
  !insertmacro ${DO} .tsv
  !insertmacro ${DO} .xlsx
  !insertmacro ${DO} .json
  !insertmacro ${DO} .jsonl
  !insertmacro ${DO} .db
  !insertmacro ${DO} .toml
!macroend

; Lists Rolecall under "Open with", and leaves the suffix's usual program as it is.
!macro Offer SUFFIX
  WriteRegStr HKCU "${CLASSES}\${SUFFIX}\OpenWithProgids" Rolecall.Import ""
  WriteRegStr HKCU "${CLASSES}\Applications\rolecall.exe\SupportedTypes" ${SUFFIX} ""
!macroend

; Removes a key that has neither values nor keys.
!macro DeleteIfEmpty KEY
  DeleteRegKey /ifnosubkeys /ifnovalues HKCU "${KEY}"
!macroend

!macro Withdraw SUFFIX
  DeleteRegValue HKCU "${CLASSES}\${SUFFIX}\OpenWithProgids" Rolecall.Import
  !insertmacro DeleteIfEmpty "${CLASSES}\${SUFFIX}\OpenWithProgids"
  !insertmacro DeleteIfEmpty "${CLASSES}\${SUFFIX}"
!macroend

!macro DescribeType TYPE TITLE
  WriteRegStr HKCU "${CLASSES}\${TYPE}" "" "${TITLE}"
  WriteRegStr HKCU "${CLASSES}\${TYPE}\DefaultIcon" "" "$INSTDIR\rolecall.exe,0"
  WriteRegStr HKCU "${CLASSES}\${TYPE}\shell\open\command" "" '${OPEN}'
!macroend

; A running program can't be opened for writing. The user closes it, since ending it could lose typing.
!macro WaitUntilClosed PROGRAM
  ${DoWhile} ${FileExists} "$INSTDIR\${PROGRAM}"
    ClearErrors
    FileOpen $0 "$INSTDIR\${PROGRAM}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
      "Rolecall is running. Close it, and then press Retry." /SD IDCANCEL IDRETRY`
      SetErrorLevel 2
      Abort "Rolecall is running, so nothing was changed."
    ${EndIf}
  ${Loop}
!macroend

; Only our own files go, by name, whatever else the folder holds.
!macro RemoveProgram
  !insertmacro WaitUntilClosed rolecall.exe
  !insertmacro WaitUntilClosed rolecall-cli.exe
  ${If} ${FileExists} "$INSTDIR\_internal\rolecall_resources"
    RMDir /r "$INSTDIR\_internal"
  ${EndIf}
  Delete "$INSTDIR\rolecall.exe"
  Delete "$INSTDIR\rolecall-cli.exe"
!macroend

Function .onInit
  ${IfNot} ${RunningX64}
  ${OrIfNot} ${AtLeastBuild} 17763
    MessageBox MB_ICONSTOP "Rolecall needs 64-bit Windows 10, version 1809, or newer." /SD IDOK
    SetErrorLevel 2
    Quit
  ${EndIf}
FunctionEnd

Section
  !insertmacro RemoveProgram ; an earlier version's libraries must not mix with these
  SetOutPath "$INSTDIR"
  File /r "${APP}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Rolecall.lnk" "$INSTDIR\rolecall.exe"

  ; Version 0.1.0 could be installed to the same folder by Inno Setup, which has an uninstaller of its own.
  ReadRegStr $0 HKCU "${PROGRAMS}\Rolecall_is1" InstallLocation
  ${If} $0 == "$INSTDIR\"
    DeleteRegKey HKCU "${PROGRAMS}\Rolecall_is1"
    Delete "$INSTDIR\unins000.*"
  ${EndIf}

  !insertmacro DescribeType Rolecall.File "Rolecall characters"
  !insertmacro DescribeType Rolecall.Import "Characters or rules"
  WriteRegStr HKCU "${CLASSES}\.rolecall" "" Rolecall.File
  WriteRegStr HKCU "${CLASSES}\.rolecall\OpenWithProgids" Rolecall.File ""
  WriteRegStr HKCU "${CLASSES}\Applications\rolecall.exe" FriendlyAppName Rolecall
  WriteRegStr HKCU "${CLASSES}\Applications\rolecall.exe\shell\open\command" "" '${OPEN}'
  WriteRegStr HKCU "${CLASSES}\Applications\rolecall.exe\SupportedTypes" .rolecall ""
  !insertmacro ForEachSuffix Offer
  ${RefreshShellIcons}

  WriteRegStr HKCU "${ENTRY}" DisplayName Rolecall
  WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" DisplayIcon "$INSTDIR\rolecall.exe"
  WriteRegStr HKCU "${ENTRY}" Publisher "The Rolecall authors"
  WriteRegStr HKCU "${ENTRY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${ENTRY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${ENTRY}" NoModify 1
  WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
  SectionGetSize 0 $0
  WriteRegDWORD HKCU "${ENTRY}" EstimatedSize $0
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\uninstall.exe"
  SetOutPath "$TEMP" ; the current folder can't be removed
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Rolecall.lnk"

  !insertmacro ForEachSuffix Withdraw
  DeleteRegKey HKCU "${CLASSES}\.rolecall"
  DeleteRegKey HKCU "${CLASSES}\Rolecall.File"
  DeleteRegKey HKCU "${CLASSES}\Rolecall.Import"
  DeleteRegKey HKCU "${CLASSES}\Applications\rolecall.exe"
  DeleteRegKey HKCU "${ENTRY}"
  ${RefreshShellIcons}
SectionEnd
