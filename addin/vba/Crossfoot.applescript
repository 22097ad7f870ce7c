-- Excel for Mac is sandboxed: the add-in can start a program only through a script like this one.
-- The shell splits the request into words but never evaluates it, and Python runs in the
-- background so that Excel is free to answer its calls.
on startPython(request)
	do shell script "python=$(cat ~/'Library/Application Scripts/com.microsoft.Excel/Crossfoot.python'); test -x \"$python\" || exit 1; set -f; request=" & quoted form of request & "; \"$python\" -E -P -m crossfoot_addin run $request >/dev/null 2>&1 &"
	return ""
end startPython
