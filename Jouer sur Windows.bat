@echo off
rem Double-click to start Yam. There are no blocks in brackets, which a bracket in the path would end.
rem The French needs no accent, since consoles differ in their code pages.
setlocal
title Yam
if not exist "%~dp0scripts\run" goto zipped

rem Each Python is tried, since the one that comes with Windows only points to the Microsoft Store.
for %%P in ("py -3" python python3) do call :try %%P
if not defined YAM_PYTHON goto no_python
%YAM_PYTHON% "%~dp0scripts\run" %*
if "%errorlevel%"=="0" exit /b 0
echo.
echo Yam ne peut pas continuer. La raison figure plus haut.
echo Yam has stopped. The reason is given above.
goto stay_open

:try
if defined YAM_PYTHON exit /b
call %~1 -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>nul
if "%errorlevel%"=="0" set "YAM_PYTHON=%~1"
exit /b

:zipped
echo Il faut d'abord extraire Yam : clic droit sur le fichier ZIP, puis "Extraire tout".
echo Ouvrez ensuite le nouveau dossier, et double-cliquez de nouveau sur ce fichier.
echo.
echo Yam must be extracted first: right-click the ZIP file, then "Extract All".
echo Then open the new folder, and double-click this file again.
goto stay_open

:no_python
echo Yam a besoin de Python (version 3.11 au moins), qui est gratuit.
echo   1. Installez-le depuis https://www.python.org/downloads/
echo   2. Double-cliquez de nouveau sur ce fichier.
echo.
echo Yam needs Python 3.11 or later, which is free.
echo   1. Download it from https://www.python.org/downloads/ and install it.
echo   2. Double-click this file again.

:stay_open
echo.
pause
exit /b 1
