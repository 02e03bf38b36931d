@echo off
setlocal DisableDelayedExpansion
rem For an administrator: lets tablets in a local network reach the Voice Balance that lies beside this file.
set "PYTHON=%~dp0python.exe"

rem If a user who is no administrator answers Windows' prompt, it makes rules that block. Those beat any that allows.
netsh advfirewall firewall delete rule name=all dir=in program="%PYTHON%" >nul
netsh advfirewall firewall add rule name="Voice Balance" dir=in action=allow program="%PYTHON%" protocol=TCP profile=any remoteip=10.0.0.0/8,172.16.0.0/12,192.168.0.0/16 >nul
set "RESULT=%ERRORLEVEL%"

chcp 65001 >nul
if not "%RESULT%"=="0" goto refused
echo @TABLETS_ALLOWED@
pause
exit /b 0

:refused
echo @NEEDS_ADMINISTRATOR@
pause
exit /b 1
