Option Explicit

' Starts Python and returns at once, so that Excel is free to answer Python's calls.
' The program to start is named outside any workbook, by "crossfoot-addin install".

Private Const NOT_SET_UP As String = _
    "Crossfoot's program was not found. Install Crossfoot again, then restart Excel."

Public Sub OnCrossfootButton(control As IRibbonControl)
    Dim request As String
    On Error GoTo Failed
    request = control.Tag
    If InProtectedView() Then
        If request = "help" Then
            StartPython request
        Else
            MsgBox "This workbook is in Protected View. Click Enable Editing, then try again.", _
                vbExclamation, "Crossfoot"
        End If
        Exit Sub
    End If
    If ActiveWorkbook Is Nothing Then
        ' On Windows, Python can reach Excel only through a workbook's window.
        Select Case request
            Case "import", "picture", "template", "check": Workbooks.Add
        End Select
    End If
    If Not ActiveWorkbook Is Nothing Then request = request & " --book=" & HexOf(ActiveWorkbook.Name)
    StartPython request
    Exit Sub
Failed:
    MsgBox "Excel could not say which workbook is open (" & Err.Description & "). " & _
        "Click a cell in your workbook, then try again.", vbExclamation, "Crossfoot"
End Sub

#If Mac Then

Private Function InProtectedView() As Boolean
    InProtectedView = False
End Function

Private Sub StartPython(ByVal request As String)
    On Error GoTo Failed
    Call AppleScriptTask("Crossfoot.applescript", "startPython", request)
    Exit Sub
Failed:
    MsgBox NOT_SET_UP, vbExclamation, "Crossfoot"
End Sub

#Else

' Such a window has no ActiveWorkbook.
Private Function InProtectedView() As Boolean
    InProtectedView = Not Application.ActiveProtectedViewWindow Is Nothing
End Function

Private Sub StartPython(ByVal request As String)
    Const FILE_NOT_FOUND As Long = &H80070002
    Const PATH_NOT_FOUND As Long = &H80070003
    Dim host As Object
    On Error GoTo Failed
    ' VBA's own Shell cannot spell a path that is outside the system's code page.
    Set host = CreateObject("WScript.Shell")
    host.Run """" & host.RegRead("HKCU\Software\Crossfoot\Python") & """" & _
        " -E -P -m crossfoot_addin run " & request & " --hwnd=" & CStr(Application.Hwnd), 1, False
    Exit Sub
Failed:
    If Err.Number = FILE_NOT_FOUND Or Err.Number = PATH_NOT_FOUND Then
        MsgBox NOT_SET_UP, vbExclamation, "Crossfoot"
    Else
        MsgBox "Excel was not allowed to start Crossfoot. Most likely your organisation " & _
            "stops Office from starting other programs." & vbLf & vbLf & _
            "Leave your workbook open, and choose the command of the same name under " & _
            "Crossfoot in the Start menu. It does the same job." & vbLf & vbLf & _
            "For IT: error " & Hex$(Err.Number) & ", " & Err.Description, vbExclamation, "Crossfoot"
    End If
End Sub

#End If

' UTF-16 as hexadecimal digits: no character of a workbook's name reaches a command line.
Private Function HexOf(ByVal text As String) As String
    Dim i As Long
    For i = 1 To Len(text)
        HexOf = HexOf & Right$("000" & Hex$(AscW(Mid$(text, i, 1)) And &HFFFF&), 4)
    Next i
End Function
