from tests.pdfs import raw_pdf

HELVETICA = "/Resources <</Font <</F <</Type /Font /Subtype /Type1 /BaseFont /Helvetica>> >>"


def test_words_know_their_tagged_row_and_cell(read):
    cells = [("Title", 50, 750), ("Item", 50, 700), ("Sum", 150, 700), ("Office rent", 50, 680)]
    content = " ".join(
        f"/P <</MCID {at}>> BDC BT /F 10 Tf {x} {y} Td ({text}) Tj ET EMC"
        for at, (text, x, y) in enumerate(cells)
    )
    pdf = raw_pdf(
        content,
        catalog="/MarkInfo <</Marked true>> /StructTreeRoot 5 0 R",
        page=f"{HELVETICA} >> /StructParents 0",
        objects=[
            "<</Type /StructTreeRoot /K [6 0 R 7 0 R] "
            "/ParentTree <</Nums [0 [6 0 R 10 0 R 11 0 R 13 0 R]]>> >>",
            "<</S /P /P 5 0 R /Pg 3 0 R /K 0>>",
            "<</S /Table /P 5 0 R /K [8 0 R 9 0 R]>>",
            "<</S /TR /P 7 0 R /K [10 0 R 11 0 R]>>",
            "<</S /TR /P 7 0 R /K [12 0 R]>>",
            "<</S /TH /P 8 0 R /Pg 3 0 R /K 1>>",
            "<</S /TH /P 8 0 R /Pg 3 0 R /K 2>>",
            "<</S /TD /P 9 0 R /K [13 0 R]>>",
            "<</S /P /P 12 0 R /Pg 3 0 R /K 3>>",
        ],
    )
    assert [(word.text, word.tag_row, word.tag_cell) for word in read(pdf).words] == [
        ("Title", -1, -1), ("Item", 0, 0), ("Sum", 0, 1), ("Office", 1, 2), ("rent", 1, 2),
    ]  # fmt: skip


def test_a_layer_that_is_switched_off_is_hidden(texts):
    pdf = raw_pdf(
        "/OC /On BDC BT /F 10 Tf 50 700 Td (Shown) Tj ET EMC "
        "/OC /Off BDC BT /F 10 Tf 50 600 Td (Secret) Tj ET EMC",
        catalog="/OCProperties <</OCGs [5 0 R 6 0 R] /D <</OFF [6 0 R]>> >>",
        page=f"{HELVETICA} /Properties <</On 5 0 R /Off 6 0 R>> >>",
        objects=["<</Type /OCG /Name (On)>>", "<</Type /OCG /Name (Off)>>"],
    )
    assert texts(pdf) == ["Shown"]
