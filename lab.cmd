@echo off
echo On Windows, impish runs inside WSL, the Linux that comes with Windows.
echo   1. In PowerShell, run: wsl --install
echo   2. Restart, and open Ubuntu from the Start menu.
echo   3. There, install micromamba, copy this folder into your Ubuntu home folder, and run ./lab in it.
echo docs\setup.md has the commands.
exit /b 1
