<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<customUI xmlns="http://schemas.microsoft.com/office/2009/07/customui">
  <ribbon>
    <tabs>
      <tab id="crossfootTab" label="Crossfoot" keytip="C">
        <group id="crossfootImportGroup" label="Import">
          <button id="crossfootImport" tag="import" label="Import PDF table" keytip="I"
                  size="large" imageMso="TableInsertExcel" onAction="Launcher.OnCrossfootButton"
                  supertip="Put a table from a PDF into this workbook, with real numbers and dates, checked against the totals that the PDF prints."/>
          <button id="crossfootTemplate" tag="template" label="New from template" keytip="N"
                  imageMso="FileNew" onAction="Launcher.OnCrossfootButton"
                  supertip="Start a ready-made workbook for a bank statement, aged receivables or a monthly report."/>
          <button id="crossfootPicture" tag="picture" label="Insert as picture" keytip="P"
                  imageMso="PictureInsertFromFile" onAction="Launcher.OnCrossfootButton"
                  supertip="Put a picture of a PDF's table on the sheet, for when it only needs to be shown."/>
        </group>
        <group id="crossfootRefreshGroup" label="Next month">
          <button id="crossfootRefresh" tag="refresh" label="Refresh" keytip="R"
                  size="large" imageMso="Refresh" onAction="Launcher.OnCrossfootButton"
                  supertip="Replace the selected import's rows with those of a newer PDF. Your own columns and formulas stay."/>
          <button id="crossfootRefreshAll" tag="refresh-all" label="Refresh all" keytip="A"
                  imageMso="RefreshAll" onAction="Launcher.OnCrossfootButton"
                  supertip="Refresh every table in this workbook that came from the same report as the selected one."/>
          <button id="crossfootAppend" tag="append" label="Append" keytip="D"
                  imageMso="TableRowsInsertBelowWord" onAction="Launcher.OnCrossfootButton"
                  supertip="Add the rows of one or more PDFs under the rows that the selected import already has."/>
          <button id="crossfootBeside" tag="beside" label="Add as new period" keytip="B"
                  imageMso="TableColumnsInsertRight" onAction="Launcher.OnCrossfootButton"
                  supertip="Put each report's figures in new columns beside those that are there, named for its period."/>
          <button id="crossfootUndo" tag="undo" label="Undo last refresh" keytip="U"
                  imageMso="Undo" onAction="Launcher.OnCrossfootButton"
                  supertip="Take back this workbook's last refresh, append or edit."/>
        </group>
        <group id="crossfootReviewGroup" label="Review">
          <button id="crossfootShow" tag="show" label="Show in PDF" keytip="S"
                  size="large" imageMso="FilePrintPreview" onAction="Launcher.OnCrossfootButton"
                  supertip="See where the selected cell is printed on its page of the PDF."/>
          <button id="crossfootEdit" tag="edit" label="Edit import" keytip="E"
                  size="large" imageMso="TableDrawTable" onAction="Launcher.OnCrossfootButton"
                  supertip="Change how the selected import is read: its table, columns, types and layout."/>
        </group>
        <group id="crossfootHelpGroup" label="Help">
          <button id="crossfootCheck" tag="check" label="Check set-up" keytip="K"
                  imageMso="AcceptInvitation" onAction="Launcher.OnCrossfootButton"
                  supertip="Import and refresh a sample in a scratch workbook, and report whether each step works on this computer."/>
          <button id="crossfootHelp" tag="help" label="Help" keytip="H"
                  imageMso="Help" onAction="Launcher.OnCrossfootButton"
                  supertip="Open the guide. It needs no internet connection."/>
        </group>
      </tab>
    </tabs>
  </ribbon>
</customUI>
