@echo off
setlocal DisableDelayedExpansion
rem Starts Voice Balance. Arguments go to the command voice-balance.
set "PROGRAM=%LOCALAPPDATA%\Programs\VoiceBalance\program"
set "PYTHON=%PROGRAM%\python.exe"
if exist "%PROGRAM%\@MARK@" if exist "%PYTHON%" goto start

set "PYTHON=%~dp0program\python.exe"
"%PYTHON%" -I -B -c "import voice_balance.cli.kit_start" 2>nul
if not "%ERRORLEVEL%"=="0" goto broken
"%PYTHON%" -I -B -m voice_balance.cli.kit_start --kit "%~dp0." %*
exit /b %ERRORLEVEL%

:start
"%PYTHON%" -I -m voice_balance.cli.kit_start --kit "%~dp0." %*
exit /b %ERRORLEVEL%

:broken
chcp 65001 >nul
echo @CANNOT_START@
pause
exit /b 1
