@echo off
rem Double-click to install tablemgr in this checkout and open it. Arguments go to tablemgr.
setlocal
for %%P in ("py -3" "python") do (
    %%~P -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>&1 && (
        set "PYTHON=%%~P"
        goto found
    )
)
echo tablemgr needs Python 3.11 or later. Install it from python.org, or with:
echo     winget install Python.Python.3.13
pause
exit /b 1

:found
%PYTHON% "%~dp0..\start.py" %*
set "STATUS=%ERRORLEVEL%"
rem A double-clicked window would close before its message could be read.
if not "%STATUS%"=="0" if "%~1"=="" pause
exit /b %STATUS%
