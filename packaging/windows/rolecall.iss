; The Windows installer. bundle.py compiles it, and passes Version.

[Setup]
AppId=Rolecall
AppName=Rolecall
AppVersion={#Version}
AppPublisher=The Rolecall authors
SourceDir=..\..
OutputDir=dist
OutputBaseFilename=rolecall-{#Version}-windows-setup
SetupIconFile=build\icons\rolecall.ico
UninstallDisplayIcon={app}\rolecall.exe
DefaultDirName={autopf}\Rolecall
DisableProgramGroupPage=yes
PrivilegesRequired=lowest
PrivilegesRequiredOverridesAllowed=dialog
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
MinVersion=10.0.17763
ChangesAssociations=yes
Compression=lzma2
SolidCompression=yes
WizardStyle=modern

[InstallDelete]
; An older version's libraries must not mix with these. The user's data is elsewhere.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "dist\rolecall\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\Rolecall"; Filename: "{app}\rolecall.exe"

[Registry]
Root: HKA; Subkey: "Software\Classes\.rolecall\OpenWithProgids"; ValueType: string; ValueName: "Rolecall.File"; ValueData: ""; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\Rolecall.File"; ValueType: string; ValueData: "Rolecall characters"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\Rolecall.File\DefaultIcon"; ValueType: string; ValueData: "{app}\rolecall.exe,0"
Root: HKA; Subkey: "Software\Classes\Rolecall.File\shell\open\command"; ValueType: string; ValueData: """{app}\rolecall.exe"" ""%1"""

[Run]
Filename: "{app}\rolecall.exe"; Description: "{cm:LaunchProgram,Rolecall}"; Flags: nowait postinstall skipifsilent
