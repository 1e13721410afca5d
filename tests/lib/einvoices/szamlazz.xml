<?xml version="1.0" encoding="UTF-8"?>
<szamla xmlns="http://www.szamlazz.hu/szamla">
  <szallito><nev>Bérház Üzemeltető Kft.</nev><cim><irsz>1011</irsz><telepules>Budapest</telepules><cim>Fő utca 12.</cim></cim><adoszam>13579135-2-41</adoszam><bank><bankszamla>11773016-11111018</bankszamla></bank></szallito>
  <alap><szamlaszam>E-BH-2026-12</szamlaszam><tipus>SZ</tipus><kelt>2026-03-16</kelt><telj>2026-03-13</telj><fizh>2026-03-24</fizh><devizanem>HUF</devizanem><teszt>false</teszt></alap>
  <vevo><nev>Folyami Iroda Kft.</nev></vevo>
  <tetelek>
    <tetel><nev>Takarítás</nev><mennyiseg>2</mennyiseg><nettoegysegar>5000</nettoegysegar><afakulcs>27.0</afakulcs><netto>10000</netto><afa>2700</afa><brutto>12700</brutto></tetel>
    <tetel><nev>Irodabérlet</nev><mennyiseg>1</mennyiseg><nettoegysegar>50000</nettoegysegar><afatipus>TAM</afatipus><afakulcs>0</afakulcs><netto>50000</netto><afa>0</afa><brutto>50000</brutto></tetel>
  </tetelek>
  <osszegek>
    <afakulcsossz><afakulcs>27.0</afakulcs><netto>10000</netto><afa>2700</afa><brutto>12700</brutto></afakulcsossz>
    <afakulcsossz><afatipus>TAM</afatipus><afakulcs>0</afakulcs><netto>50000</netto><afa>0</afa><brutto>50000</brutto></afakulcsossz>
    <totalossz><netto>60000</netto><afa>2700</afa><brutto>62700</brutto></totalossz>
  </osszegek>
</szamla>
