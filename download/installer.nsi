; Installs for one user, so it asks for no rights. Saved games lie elsewhere, and stay.
; The official NSIS can only make 32-bit installers. The program inside has 64 bits all the same.
!define /ifndef TARGET x86-unicode
Target ${TARGET}
!include MUI2.nsh
!include x64.nsh
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\cardtable"

Name cardtable
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\cardtable"
RequestExecutionLevel user
SetCompressor lzma
ManifestDPIAware true

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\cardtable.exe"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE German
!insertmacro MUI_LANGUAGE French
!insertmacro MUI_LANGUAGE Italian
LangString RUNNING ${LANG_ENGLISH} "Close cardtable first."
LangString RUNNING ${LANG_GERMAN} "Schliesse zuerst cardtable."
LangString RUNNING ${LANG_FRENCH} "Ferme d’abord cardtable."
LangString RUNNING ${LANG_ITALIAN} "Chiudi prima cardtable."
LangString NEEDS_X64 ${LANG_ENGLISH} "cardtable needs 64-bit Windows."
LangString NEEDS_X64 ${LANG_GERMAN} "cardtable braucht ein 64-Bit-Windows."
LangString NEEDS_X64 ${LANG_FRENCH} "cardtable a besoin de Windows 64 bits."
LangString NEEDS_X64 ${LANG_ITALIAN} "cardtable richiede Windows a 64 bit."

; A program that runs can't be deleted. What an older version left must not mix with a newer.
!macro RemoveProgram
  retry:
  ClearErrors
  Delete "$INSTDIR\cardtable.exe"
  Delete "$INSTDIR\cardtable.com"
  IfErrors 0 closed
  MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(RUNNING)" /SD IDCANCEL IDRETRY retry
  Abort
  closed:
  Delete "$INSTDIR\cardtable.pkg"
  RMDir /r "$INSTDIR\_internal"
  RMDir /r "$INSTDIR\licences"
!macroend

Section
  ${IfNot} ${RunningX64}
    MessageBox MB_OK|MB_ICONSTOP "$(NEEDS_X64)" /SD IDOK
    Abort
  ${EndIf}
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  ; NSIS takes a backslash on every system, but on Windows it finds no files after a slash.
  File /r "${FOLDER}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\cardtable.lnk" "$INSTDIR\cardtable.exe"
  WriteRegStr HKCU "${ENTRY}" DisplayName cardtable
  WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" DisplayIcon "$INSTDIR\cardtable.exe"
  WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${ENTRY}" NoModify 1
  WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\cardtable.lnk"
  DeleteRegKey HKCU "${ENTRY}"
SectionEnd
