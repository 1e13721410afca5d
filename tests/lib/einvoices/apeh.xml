<?xml version="1.0" encoding="UTF-8"?>
<szamla xmlns="http://www.apeh.hu/2005/szamla">
  <fejlec>
    <elado><nev>Bérház Üzemeltető Kft.</nev><adoszam>13579135-2-41</adoszam><cim><telepules>Budapest</telepules><irszam>1011</irszam><kozternev>Fő utca 12.</kozternev></cim></elado>
    <vevo><nev>Folyami Iroda Kft.</nev><adoszam/></vevo>
    <szamlainfo><sorszam>E-BH-2026-12</sorszam><kialldatum>2026.03.16</kialldatum><teljdatum>2026.03.13</teljdatum><fizhatarido>2026.03.24</fizhatarido><szamlatipusa>Számla</szamlatipusa><penznem>Ft</penznem></szamlainfo>
  </fejlec>
  <tetelek>
    <tetel><termeknev>Takarítás</termeknev><menny>2</menny><nettoar>10000</nettoar><nettoegysar>5000</nettoegysar><afakulcs>27</afakulcs><afaertek>2700</afaertek><bruttoar>12700</bruttoar></tetel>
    <tetel><termeknev>Irodabérlet</termeknev><menny>1</menny><nettoar>50000</nettoar><nettoegysar>50000</nettoegysar><afakulcs>TAM</afakulcs><afaertek>0</afaertek><bruttoar>50000</bruttoar></tetel>
  </tetelek>
  <osszesites>
    <afarovat><afakulcs>27</afakulcs><nettoar>10000</nettoar><afaertek>2700</afaertek><bruttoar>12700</bruttoar></afarovat>
    <afarovat><afakulcs>TAM</afakulcs><nettoar>50000</nettoar><afaertek>0</afaertek><bruttoar>50000</bruttoar></afarovat>
    <vegosszeg><nettoarossz>60000</nettoarossz><afaertekossz>2700</afaertekossz><bruttoarossz>62700</bruttoarossz></vegosszeg>
  </osszesites>
</szamla>
